package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.collective.CollectiveRequest;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Request;
import org.rankwarp.internal.mpi.process.ScheduleRun;

/** One rank's part of a communicator. */
public final class Communicator {
    public static final int NULL = 0x04000000;
    public static final int WORLD = 0x44000000;
    public static final int SELF = 0x44000001;

    private final SharedCommunicator shared;
    private final int rank;
    private ErrorHandler handler = ErrorHandler.FATAL;
    private int instances;

    public Communicator(SharedCommunicator shared, int rank) {
        this.shared = shared;
        this.rank = rank;
    }

    public SharedCommunicator shared() {
        return shared;
    }

    public int rank() {
        return rank;
    }

    public ErrorHandler handler() {
        return handler;
    }

    public void setHandler(ErrorHandler chosen) {
        handler = chosen;
    }

    /** Numbers the next collective, alike on all members. */
    public int nextInstance() {
        return instances++ & Integer.MAX_VALUE;
    }

    /** Starts this rank's part of a collective on an intracommunicator. */
    public Request start(RankProcess process, Schedule schedule, int instance) {
        process.settle();
        ScheduleRun run = new ScheduleRun(process, schedule, rank, shared.group()::member, shared.context(), instance);
        run.start(process);
        return run;
    }

    /** Starts a barrier on an intracommunicator. */
    public Request startBarrier(MpiRank caller) {
        int instance = nextInstance();
        Schedule schedule = shared.join(
                instance,
                Schedule.class,
                () -> caller.library()
                        .collectives()
                        .plan(CollectiveRequest.of(
                                Operation.BARRIER, shared.group().size(), 0, 0))
                        .schedule());
        return start(caller.process(), schedule, instance);
    }
}
