package org.rankwarp.internal.workloads.builtin;

import java.util.List;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.time.Time;

/** How often a pattern repeats, and how long ranks compute in each repetition. */
record Iterations(int count, long computePs, long jitterPs, long seed) {
    static final List<WorkloadSetting> SETTINGS = List.of(
            new WorkloadSetting("iterations", "1", "how often the pattern repeats"),
            new WorkloadSetting("compute", "0s", "computation per rank and iteration"),
            new WorkloadSetting("jitter", "0s", "random extra computation, uniform from 0 up to this"));

    static Iterations read(Setting workload, long seed) {
        int count = (int) workload.get("iterations").count(1, Integer.MAX_VALUE);
        long computePs = workload.get("compute").timePs();
        long jitterPs = workload.get("jitter").timePs();
        if (Time.plusOrNever(computePs, jitterPs) >= Time.NEVER / count) {
            throw workload.get(computePs >= jitterPs ? "compute" : "jitter")
                    .error("iterations x (compute + jitter) must stay below the clock's range of 106 days");
        }
        return new Iterations(count, computePs, jitterPs, seed);
    }

    boolean computes() {
        return computePs > 0 || jitterPs > 0;
    }

    long computePs(int rank, int iteration) {
        if (jitterPs == 0) {
            return computePs;
        }
        return computePs + CounterRandom.below(CounterRandom.bits(seed, rank, iteration), jitterPs);
    }
}
