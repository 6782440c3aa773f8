package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.mpi.program.Step;

/** Each rank sends to the one a fixed distance on, around the ring of all ranks. */
final class Shift extends IteratedProgram {
    private final long sizeBytes;
    private final int distance;

    Shift(Job job) {
        super(job, 1);
        this.sizeBytes = job.sizeBytes();
        this.distance = Math.floorMod(
                job.workload().get("distance").count(-Integer.MAX_VALUE, Integer.MAX_VALUE), job.rankCount());
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        int back = rankCount() - distance;
        step.send(rank < back ? rank + distance : rank - back, sizeBytes, 0);
        step.receive(rank >= distance ? rank - distance : rank + back, sizeBytes, 0);
    }

    @Override
    Traffic traffic() {
        return Traffic.atOnce(rankCount(), sizeBytes);
    }
}
