package org.rankwarp.internal.workloads.builtin;

import java.util.List;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.collective.CollectivePlan;
import org.rankwarp.internal.mpi.collective.CollectiveRequest;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.program.Step;

/** The transposes of a 3-D FFT on pencils: an alltoall in each row of a 2-D grid, then one in each column. */
final class Fft3d extends IteratedProgram {
    private final int width;
    private final int height;
    private final Lines rows;
    private final Lines columns;

    Fft3d(Job job) {
        super(job, 2);
        int[] grid = ProcessGrid.read(job.workload().get("grid"), job.rankCount(), 2);
        this.width = grid[0];
        this.height = grid[1];
        this.rows = new Lines(transpose(job, width), width, true);
        this.columns = new Lines(transpose(job, height), width, false);
    }

    private static CollectivePlan transpose(Job job, int memberCount) {
        long blockBytes = Math.ceilDiv(job.sizeBytes(), memberCount);
        return job.choices().plan(CollectiveRequest.of(Operation.ALLTOALL, memberCount, 0, blockBytes));
    }

    @Override
    void describePhase(int rank, int iteration, int phase, Step step) {
        step.collective(phase);
    }

    @Override
    public List<CollectiveCall> collectives() {
        return List.of(rows, columns);
    }

    @Override
    Traffic traffic() {
        Schedule row = rows.plan.schedule();
        Schedule column = columns.plan.schedule();
        return new Traffic(
                row.messageCount() * height + column.messageCount() * width,
                Math.max(row.peakMessageCount() * height, column.peakMessageCount() * width),
                Math.max(row.largestMessageBytes(), column.largestMessageBytes()));
    }

    /** A collective on every row, whose ranks are consecutive, or on every column. */
    private record Lines(CollectivePlan plan, int width, boolean areRows) implements CollectiveCall {
        @Override
        public String operationName() {
            return plan.operation().label();
        }

        @Override
        public String algorithmName() {
            return plan.algorithm().label();
        }

        @Override
        public String communicatorName() {
            return areRows ? "rows" : "columns";
        }

        @Override
        public Schedule schedule(int rank) {
            return plan.schedule();
        }

        @Override
        public int memberOf(int rank) {
            return areRows ? rank % width : rank / width;
        }

        @Override
        public int rankOf(int rank, int member) {
            return areRows ? rank - rank % width + member : member * width + rank % width;
        }
    }
}
