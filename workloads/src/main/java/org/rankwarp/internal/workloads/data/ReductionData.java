package org.rankwarp.internal.workloads.data;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernels.reduction.ElementType;
import org.rankwarp.internal.kernels.reduction.Formula;
import org.rankwarp.internal.kernels.reduction.Op;
import org.rankwarp.internal.kernels.reduction.Reducer;
import org.rankwarp.internal.mpi.collective.Operation;

/**
 * The values that a built-in reduction carries under {@code workload.data}. They are apart from timing, so they are
 * computed outside the engine, and no rollback or checkpoint has to know of them.
 *
 * <p>Each index of each iteration is a column with an item from every rank. Columns are independent, so threads take
 * them in batches, whatever the size of a vector.
 */
public record ReductionData(Formula formula, Operation operation, int ranks, int iterations, long items, long seed) {
    public static final String DATA = "data";
    public static final String DATATYPE = "datatype";
    public static final String OPERATOR = "operator";
    public static final String DEFAULT_DATATYPE = "double";
    public static final String DEFAULT_OPERATOR = "sum";

    private static final int BATCH_BYTES = 8 << 20;
    private static final int MOST_BATCH_COLUMNS = 1 << 16;
    private static final long MOST_COLUMN_BYTES = 1 << 30;

    /** Rough costs of making and combining an item, for the estimate. Wide floats are computed in software. */
    private static final double ITEM_S = 3e-9;

    private static final double WIDE_ITEM_S = 400e-9;

    public static boolean reduces(Operation operation) {
        return switch (operation) {
            case REDUCE, ALLREDUCE, REDUCE_SCATTER, REDUCE_SCATTER_BLOCK, SCAN, EXSCAN -> true;
            default -> false;
        };
    }

    /**
     * Null if the settings ask for no data.
     *
     * @param workload the settings of a reduction, with all defaults filled in
     */
    public static @Nullable ReductionData read(
            Setting workload, Operation operation, int ranks, int iterations, long seed) {
        Formula formula = formula(workload);
        if (!workload.get(DATA).flag()) {
            boolean usualType = formula.type().label().equals(DEFAULT_DATATYPE);
            if (!usualType || !formula.op().label().equals(DEFAULT_OPERATOR)) {
                throw workload.get(usualType ? OPERATOR : DATATYPE)
                        .error("this describes the values that the reduction carries; add workload.data=true");
            }
            return null;
        }
        Setting size = workload.get("size");
        int itemBytes = formula.type().sizeBytes();
        if (size.bytes() % itemBytes != 0) {
            throw size.error("with workload.data, expected a whole number of items of "
                    + formula.type().label() + ", which has " + itemBytes + " bytes, but found '" + size.text() + "'");
        }
        if ((long) ranks * itemBytes > MOST_COLUMN_BYTES) {
            throw workload.get(DATA)
                    .error("data of type " + formula.type().label() + " is limited to "
                            + Quantities.formatCount(MOST_COLUMN_BYTES / itemBytes) + " ranks");
        }
        if (size.bytes() > Long.MAX_VALUE / ranks / iterations) {
            throw size.error("with workload.data, size x ranks x iterations must stay below 2^63 bytes");
        }
        return new ReductionData(formula, operation, ranks, iterations, size.bytes() / itemBytes, seed);
    }

    /** A scan may need its batch twice, in case a device fails. */
    public long neededBytes(int threads) {
        long columnBytes = (isScan() ? 2L * ranks : ranks + 1L) * formula.type().sizeBytes() + Long.BYTES;
        return Math.min(threads, batches()) * batchColumns() * columnBytes;
    }

    public double estimateWallS(int threads) {
        double itemS = formula.type().isWide() ? WIDE_ITEM_S : ITEM_S;
        double passes = isScan() ? 1 + formula.scanPasses(ranks) : 1;
        return (double) columns() * ranks * itemS * passes / Math.clamp(batches(), 1, threads);
    }

    /**
     * Makes and reduces all contributions, and sums a hash of each item of each result.
     *
     * @param goesOn is told the fraction that is done, on the caller's thread; if it says no, the result is empty
     */
    public OptionalLong checksum(Reducer reducer, WorkerTeam team, DoublePredicate goesOn) {
        AtomicLong nextBatch = new AtomicLong();
        AtomicLong sum = new AtomicLong();
        AtomicBoolean stopped = new AtomicBoolean();
        long batches = batches();
        int width = batchColumns();
        team.onEachWorker(Math.clamp(batches, 1, team.size()), worker -> {
            DataBatch batch = new DataBatch(this, width);
            try {
                for (long i = nextBatch.getAndIncrement(); i < batches; i = nextBatch.getAndIncrement()) {
                    if (worker == 0 && !goesOn.test((double) i / batches)) {
                        stopped.set(true);
                        break;
                    }
                    sum.addAndGet(batch.checksum(i * width, (int) Math.min(width, columns() - i * width), reducer));
                }
            } finally {
                // After a stop or a failure, the others take no more either.
                nextBatch.set(batches);
            }
        });
        return stopped.get() ? OptionalLong.empty() : OptionalLong.of(sum.get());
    }

    boolean isScan() {
        return operation == Operation.SCAN || operation == Operation.EXSCAN;
    }

    private long columns() {
        return items * iterations;
    }

    private int batchColumns() {
        int fitting = Math.min(MOST_BATCH_COLUMNS, BATCH_BYTES / formula.type().sizeBytes() / ranks);
        return Math.clamp(columns(), 1, Math.max(1, fitting));
    }

    private long batches() {
        return Math.ceilDiv(columns(), batchColumns());
    }

    private static Formula formula(Setting workload) {
        List<String> operators = new ArrayList<>();
        for (Op op : Op.values()) {
            operators.add(op.label());
        }
        Op op = Op.valueOf(workload.get(OPERATOR).choice(operators).transform(LetterCase.UPPER));
        List<String> types = new ArrayList<>();
        List<String> allowed = new ArrayList<>();
        for (ElementType type : ElementType.values()) {
            types.add(type.label());
            if (op.allows(type)) {
                allowed.add(type.label());
            }
        }
        String name = workload.get(DATATYPE).choice(types);
        if (!allowed.contains(name)) {
            throw workload.get(OPERATOR)
                    .error(op.label() + " is not defined on " + name + "; set workload.datatype to one of "
                            + String.join(", ", allowed));
        }
        return new Formula(op, ElementType.valueOf(name.transform(LetterCase.UPPER)));
    }
}
