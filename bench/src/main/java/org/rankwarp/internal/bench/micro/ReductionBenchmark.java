package org.rankwarp.internal.bench.micro;

import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.rankwarp.internal.kernels.Backend;
import org.rankwarp.internal.kernels.DispatchingReducer;
import org.rankwarp.internal.kernels.Kernels;
import org.rankwarp.internal.kernels.reduction.ElementType;
import org.rankwarp.internal.kernels.reduction.Formula;
import org.rankwarp.internal.kernels.reduction.Op;
import org.rankwarp.internal.kernels.reduction.Reducer;
import org.rankwarp.internal.kernels.reduction.Rows;

/** One reduction of 256 MiB of contributions on one thread, transfers to a device included, by the byte. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class ReductionBenchmark extends Micro {
    static final int TOTAL_BYTES = 256 << 20;

    /** SUM is on doubles, and MAXLOC on pairs of a double and an int. */
    @Param({"SUM", "MAXLOC"})
    public Op op;

    /** The last makes each contribution one item, and means as many ranks as then fit. */
    @Param({"1024", "16", "262144", "524288", "1048576", "33554432"})
    @FirstIsQuick
    public int ranks;

    @Param({"SCALAR", "VECTOR", "OPENCL", "TORNADO"})
    public Backend backend;

    private Kernels kernels;
    private Reducer reducer;
    private Formula formula;
    private Rows rows;
    private byte[] result;

    @Setup
    public void contribute() {
        kernels = Kernels.on(backend);
        reducer = new DispatchingReducer(kernels);
        ElementType type = op == Op.SUM ? ElementType.DOUBLE : ElementType.DOUBLE_INT;
        formula = new Formula(op, type);
        int totalBytes = scaled(TOTAL_BYTES);
        int count = Math.min(ranks, totalBytes / type.sizeBytes());
        int rowBytes = totalBytes / count / type.sizeBytes() * type.sizeBytes();
        byte[] bytes = new byte[count * rowBytes];
        SplittableRandom random = new SplittableRandom(1);
        for (int at = 0; at < bytes.length; at += type.sizeBytes()) {
            ElementType.DOUBLE.put(bytes, at, random.nextDouble());
            if (op == Op.MAXLOC) {
                int rank = at / rowBytes;
                ElementType.INT32.put(bytes, at + Double.BYTES, rank);
            }
        }
        rows = new Rows.Packed(bytes, count, rowBytes);
        result = new byte[rowBytes];
    }

    @TearDown
    public void close() {
        kernels.close();
    }

    @Benchmark
    @OperationsPerInvocation(TOTAL_BYTES)
    public byte[] reduce() {
        reducer.reduce(formula, rows, result);
        return result;
    }
}
