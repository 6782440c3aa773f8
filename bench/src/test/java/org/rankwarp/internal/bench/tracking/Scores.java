package org.rankwarp.internal.bench.tracking;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** Made-up entries of JMH's JSON. */
final class Scores {
    private Scores() {}

    static Score of(double ns, double bytes) {
        return new Score(Map.of(
                "benchmark", "micro.QueueBenchmark.calendar",
                "params", Map.of("pending", "256"),
                "primaryMetric", Map.of("score", ns, "scoreError", "NaN"),
                "secondaryMetrics", Map.of("gc.alloc.rate.norm", Map.of("score", bytes))));
    }

    static Score at(String commit, long committedS, double ns) {
        return of(ns, 0).from(new Build(Path.of("."), commit, Instant.ofEpochSecond(committedS)));
    }
}
