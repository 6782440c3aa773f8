package org.rankwarp.internal.mpi.driver;

import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.collective.ScheduleStep;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;

/** Releases the steps of collectives for a driver, which keeps each rank's place. Operations have the handle 0. */
final class CollectiveStepper implements ScheduleStep {
    private final RankBlock ranks;
    private final ByteCost reduction;
    private final boolean reducesFreely;
    private final @Nullable IntSupplier turnHandles;

    // These hold while one rank advances.
    private @Nullable CollectiveCall call;
    private int context;
    private int released;

    /** The supplier, if there is one, gives a handle to each receive that is waited for in its turn. */
    CollectiveStepper(RankBlock ranks, ByteCost reduction, @Nullable IntSupplier turnHandles) {
        this.ranks = ranks;
        this.reduction = reduction;
        this.reducesFreely = reduction.isFree();
        this.turnHandles = turnHandles;
    }

    /** Releases the next step that is not empty and returns the index after it, or 0 if the collective is over. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a card mark, and this one seldom changes.
    int advance(CollectiveCall collective, int collectiveContext, int firstIndex) {
        if (call != collective) {
            call = collective;
        }
        context = collectiveContext;
        released = 0;
        Schedule schedule = collective.schedule(ranks.rank());
        int member = collective.memberOf(ranks.rank());
        int stepCount = schedule.stepCount(member);
        int index = reducesFreely ? schedule.skipReduction(member, firstIndex) : firstIndex;
        while (index < stepCount) {
            schedule.describeStep(member, index++, this);
            if (released > 0) {
                return index;
            }
        }
        return 0;
    }

    /** How many operations the last advance released. */
    int released() {
        return released;
    }

    @Override
    public void send(int member, long sizeBytes) {
        release(MpiEvent.SEND, member, sizeBytes);
    }

    @Override
    public void sendBlocking(int member, long sizeBytes) {
        release(MpiEvent.SEND | MpiEvent.BLOCKING, member, sizeBytes);
    }

    @Override
    public void receive(int member, long sizeBytes) {
        release(MpiEvent.RECEIVE, member, sizeBytes);
    }

    @Override
    public void receiveInTurn(int member, long sizeBytes) {
        int handle = turnHandles == null ? 0 : turnHandles.getAsInt();
        release(MpiEvent.withHandle(MpiEvent.RECEIVE, handle), member, sizeBytes);
    }

    @Override
    public void exchange(int destination, long sentBytes, int source, long receivedBytes) {
        released += 2;
        ranks.releaseExchange(rankOf(destination), sentBytes, rankOf(source), receivedBytes, 0, context, 0);
    }

    @Override
    public void reduce(long sizeBytes) {
        long durationPs = reducesFreely ? 0 : reduction.timePs(sizeBytes);
        if (durationPs > 0) {
            released++;
            ranks.release(MpiEvent.COMPUTE, Entry.ANY, durationPs, 0, context, 0);
        }
    }

    private void release(long operation, int member, long sizeBytes) {
        released++;
        ranks.release(operation, rankOf(member), sizeBytes, 0, context, 0);
    }

    private int rankOf(int member) {
        return Objects.requireNonNull(call).rankOf(ranks.rank(), member);
    }
}
