package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.mpi.program.Step;

/** Each rank exchanges a face with its six neighbours on a periodic grid, in which x varies fastest. */
final class Halo3d extends IteratedProgram {
    private static final int DIRECTIONS = 6;

    /** Tags start again after this many iterations, so that they stay positive. */
    private static final int TAG_PERIOD = 1 << 28;

    private final long sizeBytes;
    private final int lineRanks;
    private final int planeRanks;

    Halo3d(Job job) {
        super(job, 1);
        int[] grid = ProcessGrid.read(job.workload().get("grid"), job.rankCount(), 3);
        this.sizeBytes = job.sizeBytes();
        this.lineRanks = grid[0];
        this.planeRanks = grid[0] * grid[1];
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        int inPlane = rank % planeRanks;
        int inLine = inPlane % lineRanks;
        int west = previous(rank, inLine, 1, lineRanks);
        int east = next(rank, inLine, 1, lineRanks);
        int south = previous(rank, inPlane, lineRanks, planeRanks);
        int north = next(rank, inPlane, lineRanks, planeRanks);
        int below = previous(rank, rank, planeRanks, rankCount());
        int above = next(rank, rank, planeRanks, rankCount());
        // The tag holds the direction of travel, since on a side of 1 or 2 both neighbours are one rank.
        int tag = DIRECTIONS * (iteration & (TAG_PERIOD - 1));
        step.send(west, sizeBytes, tag);
        step.send(east, sizeBytes, tag + 1);
        step.send(south, sizeBytes, tag + 2);
        step.send(north, sizeBytes, tag + 3);
        step.send(below, sizeBytes, tag + 4);
        step.send(above, sizeBytes, tag + 5);
        step.receive(east, sizeBytes, tag);
        step.receive(west, sizeBytes, tag + 1);
        step.receive(north, sizeBytes, tag + 2);
        step.receive(south, sizeBytes, tag + 3);
        step.receive(above, sizeBytes, tag + 4);
        step.receive(below, sizeBytes, tag + 5);
    }

    private static int previous(int rank, int offset, int stride, int period) {
        return offset >= stride ? rank - stride : rank + (period - stride);
    }

    private static int next(int rank, int offset, int stride, int period) {
        return offset < period - stride ? rank + stride : rank - (period - stride);
    }

    @Override
    Traffic traffic() {
        return Traffic.atOnce((long) DIRECTIONS * rankCount(), sizeBytes);
    }
}
