package org.rankwarp.internal.bench;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Datatypes;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.memory.Memory;

/** Packing every other block of an array of doubles, beside a plain copy of as many bytes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class PackingBenchmark {
    private static final int PACKED_BYTES = 16 << 20;

    @Param({"64", "256", "4096"})
    public int blockBytes;

    private double[] values;
    private MemorySegment packed;
    private Datatype vector;

    @Setup
    public void createType() {
        values = new double[2 * PACKED_BYTES / Double.BYTES];
        Arrays.fill(values, Math.PI);
        packed = MemorySegment.ofArray(new byte[PACKED_BYTES]);
        int blockLength = blockBytes / Double.BYTES;
        vector = Datatypes.vector(PACKED_BYTES / blockBytes, blockLength, 2 * blockLength, Predefined.DOUBLE.type());
    }

    @Benchmark
    public MemorySegment copy() {
        MemorySegment.copy(MemorySegment.ofArray(values), 0, packed, 0, PACKED_BYTES);
        return packed;
    }

    @Benchmark
    public MemorySegment pack() {
        Packing.pack(Memory.of(values), 1, vector, packed, 0);
        return packed;
    }
}
