package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.rankwarp.internal.input.Quantities;

/** An operation reads one number with its unit. */
public class QuantityBenchmark extends Micro {
    /** Not constants, which the JIT could fold. */
    private final String[] texts = {"64KiB", "1.5us", "200Gbps", "50Gflops", "2^20"};

    @Benchmark
    @OperationsPerInvocation(5)
    public double read() {
        long whole = Quantities.bytes(texts[0]) + Quantities.timePs(texts[1]) + Quantities.count(texts[4]);
        return Quantities.bytesPerS(texts[2]) + Quantities.flopsPerS(texts[3]) + (double) whole;
    }
}
