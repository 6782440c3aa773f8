package org.rankwarp.internal.bench.micro;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Datatypes;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.memory.Memory;

/** Packing every other block of an array of doubles, beside a plain copy of as many bytes. An operation is a byte. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class PackingBenchmark extends Micro {
    private static final int PACKED_BYTES = 16 << 20;

    @Param({"64", "256", "4096"})
    @FirstIsQuick
    public int blockBytes;

    private double[] values;
    private MemorySegment packed;
    private Datatype vector;

    @Setup
    public void createType() {
        int packedBytes = scaled(PACKED_BYTES);
        values = new double[2 * packedBytes / Double.BYTES];
        Arrays.fill(values, Math.PI);
        packed = MemorySegment.ofArray(new byte[packedBytes]);
        int blockLength = blockBytes / Double.BYTES;
        vector = Datatypes.vector(packedBytes / blockBytes, blockLength, 2 * blockLength, Predefined.DOUBLE.type());
    }

    @Benchmark
    @OperationsPerInvocation(PACKED_BYTES)
    public MemorySegment copy() {
        MemorySegment.copy(MemorySegment.ofArray(values), 0, packed, 0, packed.byteSize());
        return packed;
    }

    @Benchmark
    @OperationsPerInvocation(PACKED_BYTES)
    public MemorySegment pack() {
        Packing.pack(Memory.of(values), 1, vector, packed, 0);
        return packed;
    }

    @Benchmark
    @OperationsPerInvocation(PACKED_BYTES)
    public double[] unpack() {
        Packing.unpack(packed, 0, packed.byteSize(), Memory.of(values), 1, vector);
        return values;
    }
}
