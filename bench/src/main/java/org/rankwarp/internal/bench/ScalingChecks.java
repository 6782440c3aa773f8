package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.Scoreboard.against;
import static org.rankwarp.internal.bench.Scoreboard.rounded;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Rankwarp beside itself: on more threads, more ranks or another back end. */
final class ScalingChecks {
    private static final double GIB = 1 << 30;

    private final Workshop shop;
    private final Scoreboard board;

    ScalingChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    static String allreduce(int log2Ranks) {
        return "run --workload allreduce --ranks 2^" + log2Ranks
                + " --set workload.size=8B --set collectives.allreduce=recursive-doubling";
    }

    /** Returns the folder of the platform, the hostfile and the trace. */
    static String generateTrace(Workshop shop, String workload, int ranks) {
        String folder = workload + "-" + ranks;
        shop.generate(folder + "/trace.txt", "make_trace.py", workload, Integer.toString(ranks), folder);
        return folder;
    }

    static String replay(String folder) {
        return "run --machine " + folder + "/platform.xml --hostfile " + folder + "/hostfile --trace " + folder
                + "/trace.txt";
    }

    void threads() {
        double oneS =
                shop.rankwarp(Finished::wallS, allreduce(22) + " --threads 1").wallS();
        double twoS =
                shop.rankwarp(Finished::wallS, allreduce(22) + " --threads 2").wallS();
        board.atLeast("Allreduce, 2^22 ranks; two threads against one", against(twoS, oneS, "s"), oneS / twoS, 1.6);
    }

    void memory() {
        double bytes = shop.rankwarp(run -> run.field("peak_resident_bytes"), allreduce(24))
                .field("peak_resident_bytes");
        board.atMost(
                "Allreduce, 2^24 ranks; resident bytes a rank", rounded(bytes / GIB) + " GiB", bytes / (1 << 24), 256);
    }

    void javaProgram() {
        String run = "run --java " + shop.relative(Path.of("configs/examples/Million.java"))
                + " --set collectives.allreduce=recursive-doubling --ranks ";
        Finished large = shop.rankwarp(Finished::loopSPerMessage, run + "2^20");
        double bytes = large.field("peak_resident_bytes");
        String work = "A Java program, 2^20 ranks";
        board.atMost(work + "; resident bytes a rank", rounded(bytes / GIB) + " GiB", bytes / (1 << 20), 2048);
        double largeNs = 1e9 * large.loopSPerMessage();
        double builtinNs = nsPerMessage(allreduce(20));
        board.atMost(
                work + "; against the built-in allreduce",
                against(largeNs, builtinNs, "ns") + " a message",
                largeNs / builtinNs,
                3);
        double smallNs = nsPerMessage(run + "2^16");
        board.atMost(work + " against 2^16", against(largeNs, smallNs, "ns") + " a message", largeNs / smallNs, 2);
    }

    void incast() {
        String run = "run --workload incast --network loggops --ranks ";
        growth("Incast, loggops; 2^20 ranks against 2^16", run + "2^20", run + "2^16");
    }

    /** The example's one iteration starts in lockstep, since jitter comes with the computation after it. */
    void aurora() {
        String example = "run " + shop.relative(Path.of("configs/examples/aurora-halo.yaml"));
        Finished whole = shop.rankwarp(Finished::wallS, example);
        board.atMost("The Aurora example; seconds", "whole process", whole.wallS(), 30);
        board.atMost("The Aurora example; resident GiB", "whole process", whole.field("peak_resident_bytes") / GIB, 4);
        growth("Halo, bulk; all of Aurora against 65,536 ranks", example, example + " --ranks 65536");
        String twice = example + " --set workload.iterations=2";
        growth("The same with two iterations", twice, twice + " --ranks 65536");
    }

    void flow() {
        growth(
                "Trace of permutation, flow; 65,536 ranks against 4,096",
                replay(generateTrace(shop, "permutation", 65_536)),
                replay(generateTrace(shop, "permutation", 4096)));
    }

    void solver() {
        Map<String, Double> scalarMs = new HashMap<>();
        for (RunResult result : runBenchmark(FairSharingBenchmark.class)) {
            String machine = result.getParams().getParam("machine");
            double ms = result.getPrimaryResult().getScore();
            // Results come in the order of the parameters' values, so the scalar one is known by then.
            Double referenceMs = scalarMs.putIfAbsent(machine, ms);
            if (referenceMs != null) {
                String work = "A million flows on " + machine + "; vector against scalar";
                board.atLeast(work, against(ms, referenceMs, "ms"), referenceMs / ms, 1.5);
            }
        }
    }

    void packing() {
        Map<String, Double> copyUs = new HashMap<>();
        for (RunResult result : runBenchmark(PackingBenchmark.class)) {
            String blockBytes = result.getParams().getParam("blockBytes");
            double us = result.getPrimaryResult().getScore();
            // Benchmarks run in the order of their names, so the copy is known by then.
            Double referenceUs = copyUs.putIfAbsent(blockBytes, us);
            if (referenceUs != null) {
                String work = "Packing a vector of " + blockBytes + " B blocks; speed against a plain copy";
                board.atLeast(work, against(us, referenceUs, "us"), referenceUs / us, 0.5);
            }
        }
    }

    private static List<RunResult> runBenchmark(Class<?> benchmark) {
        try {
            OptionsBuilder options = new OptionsBuilder();
            options.include(benchmark.getName()).verbosity(VerboseMode.SILENT).shouldFailOnError(true);
            return List.copyOf(new Runner(options.build()).run());
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }

    private void growth(String work, String large, String small) {
        double largeNs = nsPerMessage(large);
        double smallNs = nsPerMessage(small);
        board.atMost(work, against(largeNs, smallNs, "ns") + " a message", largeNs / smallNs, 2);
    }

    private double nsPerMessage(String arguments) {
        return 1e9 * shop.rankwarp(Finished::loopSPerMessage, arguments).loopSPerMessage();
    }
}
