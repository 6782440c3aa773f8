package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.Settings;

/** Collectives of 8 KiB on 256 ranks under LogGOPS, simulated whole. An operation is a message. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class CollectiveBenchmark extends Micro {
    private static final int MESSAGES = 1 << 18;

    @Param({
        "allreduce:recursive-doubling",
        "allreduce:rabenseifner",
        "allreduce:ring",
        "bcast:binomial",
        "barrier:dissemination",
        "alltoall:pairwise"
    })
    public String algorithm;

    private RepeatedWorkload workload;

    @Setup
    public void prepare() {
        String[] parts = algorithm.split(":", -1);
        Settings settings = Settings.empty()
                .with("ranks", 256)
                .with("workload.name", parts[0])
                .with("workload.size", "8KiB")
                .with("collectives." + parts[0], parts[1]);
        workload = new RepeatedWorkload(settings, MESSAGES);
    }

    @Benchmark
    @OperationsPerInvocation(MESSAGES)
    public long simulate() {
        return workload.run();
    }
}
