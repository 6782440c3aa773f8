package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.Settings;

/** A halo of 4 KiB faces with jitter, on 1,024 ranks of Frontier, simulated whole. An operation is a message. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class NetworkBenchmark extends Micro {
    private static final int RANKS = 1024;
    private static final int MESSAGES = 16 * 6 * RANKS;

    @Param({"loggops", "flow", "bulk", "packet"})
    public String network;

    private RepeatedWorkload workload;

    @Setup
    public void prepare() {
        Settings settings = Settings.empty()
                .with("machine", "frontier")
                .with("ranks", RANKS)
                .with("network", network)
                .with("workload.name", "halo3d")
                .with("workload.jitter", "2us");
        workload = new RepeatedWorkload(settings, MESSAGES);
    }

    @Benchmark
    @OperationsPerInvocation(MESSAGES)
    public long halo() {
        return workload.run();
    }
}
