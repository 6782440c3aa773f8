package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.mpi.program.GraphProgram;
import org.rankwarp.internal.mpi.program.Step;

/** All other ranks send to the root, which posts its receives in one step. */
final class Incast extends IteratedProgram {
    private final long sizeBytes;
    private final int root;
    private final boolean anySource;

    Incast(Job job) {
        super(job, 1);
        job.requireTwoRanks();
        this.sizeBytes = job.sizeBytes();
        this.root = job.rank("root");
        this.anySource = job.workload().get("any_source").flag();
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        // With the iteration as the tag, a wildcard never takes the next message of a sender that is ahead.
        if (rank != root) {
            step.send(root, sizeBytes, iteration);
            return;
        }
        for (int source = 0; source < rankCount(); source++) {
            if (source != root) {
                step.receive(anySource ? GraphProgram.ANY : source, sizeBytes, iteration);
            }
        }
    }

    @Override
    Traffic traffic() {
        return Traffic.atOnce(rankCount() - 1L, sizeBytes);
    }

    @Override
    public long rootReceiveCount() {
        return rankCount() - 1L;
    }
}
