package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.micro.ReadingBenchmark;
import org.rankwarp.internal.bench.micro.ReductionBenchmark;

/** The vector back end's reductions: SUM beside the speed of memory, and MAXLOC beside the scalar back end. */
final class ReductionSpeed {
    private static final String READING = "reading";

    /** More ranks than any machine has, measured without a target. */
    private static final String ONE_ITEM_EACH = "33554432";

    private final Scoreboard board;
    private final Map<String, Double> timesNs = new HashMap<>();

    ReductionSpeed(Scoreboard board) {
        this.board = board;
    }

    void run() {
        List<String> rankCounts = new ArrayList<>();
        for (RunResult result : measure()) {
            BenchmarkParams params = result.getParams();
            String ranks = params.getParam("ranks");
            String key = ranks == null ? READING : params.getParam("op") + params.getParam("backend") + ranks;
            timesNs.put(key, result.getPrimaryResult().getScore());
            if (ranks != null && !rankCounts.contains(ranks)) {
                rankCounts.add(ranks);
            }
        }
        for (String ranks : rankCounts) {
            String work =
                    " of 256 MiB" + (ranks.equals(ONE_ITEM_EACH) ? ", one item a rank" : " from " + ranks + " ranks")
                            + "; vector against ";
            compare("SUM" + work + "reading them", "SUMVECTOR" + ranks, READING, 0.7);
            compare("MAXLOC" + work + "scalar", "MAXLOCVECTOR" + ranks, "MAXLOCSCALAR" + ranks, 3);
        }
    }

    private void compare(String work, String key, String referenceKey, double target) {
        double ns = Objects.requireNonNull(timesNs.get(key));
        double referenceNs = Objects.requireNonNull(timesNs.get(referenceKey));
        if (key.endsWith(ONE_ITEM_EACH)) {
            board.note(work, against(1 / ns, 1 / referenceNs, "GB/s"), referenceNs / ns);
        } else {
            board.atLeast(work, against(1 / ns, 1 / referenceNs, "GB/s"), referenceNs / ns, target);
        }
    }

    private static Collection<RunResult> measure() {
        try {
            OptionsBuilder options = new OptionsBuilder();
            options.include(ReductionBenchmark.class.getName())
                    .include(ReadingBenchmark.class.getName())
                    .param("backend", "SCALAR", "VECTOR")
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true);
            return new Runner(options.build()).run();
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }
}
