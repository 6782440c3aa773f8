package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.mpi.program.Step;

/** Rank 0 sends to its peer, which sends the message back. All other ranks do nothing. */
final class PingPong extends IteratedProgram {
    private final long sizeBytes;
    private final int peer;

    PingPong(Job job) {
        super(job, 2);
        job.requireTwoRanks();
        this.sizeBytes = job.sizeBytes();
        this.peer = (int) job.workload().get("peer").count(1, job.rankCount() - 1L);
    }

    @Override
    public long stepCount(int rank) {
        return rank == 0 || rank == peer ? super.stepCount(rank) : 0;
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        int other = peer - rank;
        if ((rank == 0) == (phase == 0)) {
            step.send(other, sizeBytes, 0);
        } else {
            step.receive(other, sizeBytes, 0);
        }
    }

    @Override
    Traffic traffic() {
        return new Traffic(2, 1, sizeBytes);
    }
}
