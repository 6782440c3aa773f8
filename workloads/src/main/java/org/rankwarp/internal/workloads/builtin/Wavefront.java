package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.mpi.program.Step;

/** A sweep across an open 2-D grid from rank 0's corner: receive from upstream, compute, send downstream. */
final class Wavefront extends IteratedProgram {
    private final long sizeBytes;
    private final int width;
    private final int height;
    private final int iterationCount;

    Wavefront(Job job) {
        super(job, 2, 1);
        int[] grid = ProcessGrid.read(job.workload().get("grid"), job.rankCount(), 2);
        this.sizeBytes = job.sizeBytes();
        this.width = grid[0];
        this.height = grid[1];
        this.iterationCount = job.iterations().count();
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        int x = rank % width;
        if (phase == 0) {
            if (x > 0) {
                step.receive(rank - 1, sizeBytes, 0);
            }
            if (rank >= width) {
                step.receive(rank - width, sizeBytes, 0);
            }
        } else {
            if (x < width - 1) {
                step.send(rank + 1, sizeBytes, 0);
            }
            if (rank < rankCount() - width) {
                step.send(rank + width, sizeBytes, 0);
            }
        }
    }

    @Override
    Traffic traffic() {
        long messageCount = 2L * rankCount() - width - height;
        // Each sweep under way is one diagonal of the grid.
        long peakCount = Math.min(messageCount, 2L * Math.min(width, height) * iterationCount);
        return new Traffic(messageCount, peakCount, messageCount == 0 ? 0 : sizeBytes);
    }
}
