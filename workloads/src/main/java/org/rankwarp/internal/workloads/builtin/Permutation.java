package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.random.KeyedPermutation;
import org.rankwarp.internal.mpi.program.Step;

/** Each iteration puts the ranks on a cycle in a fresh random order, and each sends to the next. */
final class Permutation extends IteratedProgram {
    /** No rank has this number, so the orders are independent of the jitter. */
    private static final long ORDER_STREAM = -1;

    private final long sizeBytes;
    private final long seed;

    Permutation(Job job) {
        super(job, 1);
        job.requireTwoRanks();
        this.sizeBytes = job.sizeBytes();
        this.seed = job.iterations().seed();
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        long key = CounterRandom.bits(seed, ORDER_STREAM, iteration);
        int count = rankCount();
        int position = KeyedPermutation.invert(key, count, rank);
        step.send(KeyedPermutation.apply(key, count, position == count - 1 ? 0 : position + 1), sizeBytes, 0);
        step.receive(KeyedPermutation.apply(key, count, position == 0 ? count - 1 : position - 1), sizeBytes, 0);
    }

    @Override
    Traffic traffic() {
        return Traffic.atOnce(rankCount(), sizeBytes);
    }
}
