package org.rankwarp.internal.bench.micro;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** How fast one thread reads as many bytes as a reduction has. The JIT turns this loop into vector loads. */
public class ReadingBenchmark extends Micro {
    private final long[] words = new long[scaled(ReductionBenchmark.TOTAL_BYTES) / Long.BYTES];

    @Setup
    public void fill() {
        Arrays.setAll(words, i -> i);
    }

    @Benchmark
    @OperationsPerInvocation(ReductionBenchmark.TOTAL_BYTES)
    public long read() {
        long all = 0;
        for (long word : words) {
            all ^= word;
        }
        return all;
    }
}
