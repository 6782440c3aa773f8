package org.rankwarp.internal.workloads.builtin;

import java.util.List;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.collective.WorldCall;
import org.rankwarp.internal.mpi.collective.algorithm.RecursiveDoublingAllreduce;
import org.rankwarp.internal.mpi.program.Step;

/** One collective on all ranks in each iteration, with no barrier between them. */
final class CollectiveLoop extends IteratedProgram {
    private final WorldCall call;

    CollectiveLoop(Job job, Operation operation) {
        super(job, 1);
        this.call = new WorldCall(
                operation.label(),
                "recursive-doubling",
                new RecursiveDoublingAllreduce(job.rankCount(), job.sizeBytes()));
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        step.collective(0);
    }

    @Override
    public List<CollectiveCall> collectives() {
        return List.of(call);
    }

    @Override
    Traffic traffic() {
        Schedule schedule = call.schedule();
        return new Traffic(schedule.messageCount(), schedule.peakMessageCount(), schedule.largestMessageBytes());
    }
}
