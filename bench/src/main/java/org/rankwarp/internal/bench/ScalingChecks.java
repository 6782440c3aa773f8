package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;
import static org.rankwarp.internal.bench.harness.Scoreboard.rounded;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Runs;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.bench.micro.FairSharingBenchmark;
import org.rankwarp.internal.bench.micro.PackingBenchmark;

/** Rankwarp beside itself: on more threads, more ranks or another back end. */
final class ScalingChecks {
    private static final double GIB = 1 << 30;

    private final Workshop shop;
    private final Scoreboard board;

    ScalingChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void threads() {
        double oneS = shop.rankwarp(Finished::wallS, Runs.allreduce(22) + " --threads 1")
                .wallS();
        double twoS = shop.rankwarp(Finished::wallS, Runs.allreduce(22) + " --threads 2")
                .wallS();
        board.atLeast("Allreduce, 2^22 ranks; two threads against one", against(twoS, oneS, "s"), oneS / twoS, 1.6);
    }

    void memory() {
        double bytes = shop.rankwarp(run -> run.field("peak_resident_bytes"), Runs.allreduce(24))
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
        double builtinNs = nsPerMessage(Runs.allreduce(20));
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
                Runs.replay(shop.trace("permutation", 65_536)),
                Runs.replay(shop.trace("permutation", 4096)));
    }

    void solver() {
        Map<String, Double> scalarNs = new HashMap<>();
        for (RunResult result : runBenchmark(FairSharingBenchmark.class.getName())) {
            String machine = result.getParams().getParam("machine");
            double ns = result.getPrimaryResult().getScore();
            // Results come in the order of the parameters' values, so the scalar one is known by then.
            Double referenceNs = scalarNs.putIfAbsent(machine, ns);
            if (referenceNs != null) {
                String work = "A million flows on " + machine + "; vector against scalar";
                board.atLeast(work, against(ns, referenceNs, "ns") + " a flow", referenceNs / ns, 1.5);
            }
        }
    }

    void packing() {
        Map<String, Double> copyNs = new HashMap<>();
        for (RunResult result : runBenchmark(PackingBenchmark.class.getName() + "\\.(copy|pack)")) {
            String blockBytes = result.getParams().getParam("blockBytes");
            double ns = result.getPrimaryResult().getScore();
            // Benchmarks run in the order of their names, so the copy is known by then.
            Double referenceNs = copyNs.putIfAbsent(blockBytes, ns);
            if (referenceNs != null) {
                String work = "Packing a vector of " + blockBytes + " B blocks; speed against a plain copy";
                board.atLeast(work, against(1 / ns, 1 / referenceNs, "GB/s"), referenceNs / ns, 0.5);
            }
        }
    }

    private static List<RunResult> runBenchmark(String pattern) {
        try {
            OptionsBuilder options = new OptionsBuilder();
            options.include(pattern)
                    .param("backend", "SCALAR", "VECTOR")
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true);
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
