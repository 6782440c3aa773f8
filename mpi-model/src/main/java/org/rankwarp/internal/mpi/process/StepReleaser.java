package org.rankwarp.internal.mpi.process;

import java.util.function.IntUnaryOperator;
import org.rankwarp.internal.mpi.collective.ScheduleStep;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.rank.MpiEvent;

/** Turns a step of a schedule into operations of the acting rank. One serves all the runs of a block. */
final class StepReleaser implements ScheduleStep {
    private final ProcessDriver driver;
    private IntUnaryOperator processOf = IntUnaryOperator.identity();
    private int handle;
    private int context;
    private int instance;
    private int released;

    StepReleaser(ProcessDriver driver) {
        this.driver = driver;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a card mark, and this one seldom changes.
    void begin(IntUnaryOperator members, int runHandle, int runContext, int runInstance) {
        if (processOf != members) {
            processOf = members;
        }
        handle = runHandle;
        context = runContext;
        instance = runInstance;
        released = 0;
    }

    /** The operations since {@link #begin}. */
    int released() {
        return released;
    }

    @Override
    public void send(int peer, long sizeBytes) {
        release(MpiEvent.SEND, processOf.applyAsInt(peer), sizeBytes);
    }

    @Override
    public void sendBlocking(int peer, long sizeBytes) {
        release(MpiEvent.SEND | (int) MpiEvent.BLOCKING, processOf.applyAsInt(peer), sizeBytes);
    }

    @Override
    public void receive(int peer, long sizeBytes) {
        release(MpiEvent.RECEIVE, processOf.applyAsInt(peer), sizeBytes);
    }

    @Override
    public void exchange(int destination, long sentBytes, int source, long receivedBytes) {
        if (handle != 0) {
            ScheduleStep.super.exchange(destination, sentBytes, source, receivedBytes);
            return;
        }
        released += 2;
        driver.ranks()
                .releaseExchange(
                        processOf.applyAsInt(destination),
                        sentBytes,
                        processOf.applyAsInt(source),
                        receivedBytes,
                        instance,
                        context,
                        driver.actingPs());
    }

    @Override
    public void reduce(long sizeBytes) {
        long durationPs = driver.universe().reduction().timePs(sizeBytes);
        if (durationPs > 0) {
            release(MpiEvent.COMPUTE, Entry.ANY, durationPs);
        }
    }

    private void release(int kind, int peer, long amount) {
        released++;
        driver.release(MpiEvent.operation(kind, handle, 0, 0), peer, amount, instance, context);
    }
}
