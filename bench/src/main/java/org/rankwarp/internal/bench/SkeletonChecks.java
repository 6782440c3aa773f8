package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;
import static org.rankwarp.internal.bench.harness.Scoreboard.rounded;

import java.nio.file.Path;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** Skeletons beside the built-in workloads, on 2^20 ranks under LogGOPS. */
final class SkeletonChecks {
    private static final int RANKS = 1 << 20;
    private static final double GIB = 1 << 30;
    private static final String RUN = "run --ranks " + RANKS;
    private static final String HALO = RUN + " --workload halo3d --set workload.iterations=10";

    private final Workshop shop;
    private final Scoreboard board;

    SkeletonChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    /** One iteration has 11 exchanges and 3 allreduces, or about 340 messages a rank. */
    void multigrid() {
        Finished run = measure(skeleton("configs/skeletons/multigrid-cg.yaml") + " --set parameters.iterations=1");
        Finished builtin = measure(HALO);
        String work = "The multigrid skeleton, 2^20 ranks";
        board.atMost(work + "; against the built-in halo3d", times(run, builtin), ratio(run, builtin), 1.5);
        double bytes = run.field("peak_resident_bytes");
        board.atMost(work + "; resident bytes a rank", rounded(bytes / GIB) + " GiB", bytes / RANKS, 1024);
    }

    void againstBuiltins() {
        compare("allreduce", RUN + " --workload allreduce --set workload.iterations=3");
        compare("halo3d", HALO);
    }

    private void compare(String name, String builtinRun) {
        Finished run = measure(skeleton("bench/skeletons/" + name + ".yaml"));
        Finished builtin = measure(builtinRun);
        if (run.field("end_time_ps") != builtin.field("end_time_ps")) {
            throw new IllegalStateException("the skeleton of " + name + " predicts another time than the built-in");
        }
        board.note(
                "A skeleton of " + name + ", 2^20 ranks; against the built-in",
                times(run, builtin),
                ratio(run, builtin));
    }

    private String skeleton(String file) {
        return RUN + " --skeleton " + shop.relative(Path.of(file));
    }

    private Finished measure(String arguments) {
        return shop.rankwarp(Finished::loopSPerMessage, arguments);
    }

    private static String times(Finished run, Finished builtin) {
        return against(1e9 * run.loopSPerMessage(), 1e9 * builtin.loopSPerMessage(), "ns") + " a message";
    }

    private static double ratio(Finished run, Finished builtin) {
        return run.loopSPerMessage() / builtin.loopSPerMessage();
    }
}
