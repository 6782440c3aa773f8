package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.rounded;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Runs;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.workloads.builtin.BuiltinWorkloads;
import org.rankwarp.internal.workloads.builtin.WorkloadInfo;
import org.rankwarp.internal.workloads.training.Training;

/** The error of the bulk network at its default tolerance, against the exact one. It times nothing. */
final class BulkAccuracy {
    private static final double MOST_PERCENT = 2;
    private static final int TRACE_RANKS = 1024;
    private static final int PERMUTATION_SEEDS = 10;
    private static final String SLICE = " --ranks 512 --set workload.iterations=2 --set workload.jitter=5us";

    private final Workshop shop;
    private final Scoreboard board;

    /** The end time and the mean of the ranks' end times, summed over seeds. */
    private record Times(double endPs, double meanPs) {}

    BulkAccuracy(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void traces() {
        for (String workload : List.of("halo3d", "alltoall")) {
            compare("Trace of " + workload, List.of(Runs.replay(shop.trace(workload, TRACE_RANKS))));
        }
        List<String> permutations = new ArrayList<>();
        for (int seed = 1; seed <= PERMUTATION_SEEDS; seed++) {
            String folder = "permutation-" + TRACE_RANKS + "-seed-" + seed;
            permutations.add(Runs.replay(shop.trace("permutation", TRACE_RANKS, seed, folder)));
        }
        compare("Trace of permutation", permutations);
    }

    void builtins() {
        for (String machine : List.of("frontier", "fugaku")) {
            for (WorkloadInfo workload : BuiltinWorkloads.all()) {
                if (workload.name().equals(Training.NAME)) {
                    continue;
                }
                String run = "run --machine " + machine + " --workload " + workload.name() + SLICE
                        + " --set workload.size=" + sizeFor(workload.name());
                int seeds = workload.name().equals("permutation") ? PERMUTATION_SEEDS : 1;
                compare(
                        workload.name() + " on " + machine,
                        IntStream.rangeClosed(1, seeds)
                                .mapToObj(seed -> run + " --seed " + seed)
                                .toList());
            }
        }
    }

    /** Large enough that bandwidth decides, without the collectives that send a block to every rank taking hours. */
    private static String sizeFor(String workload) {
        return workload.startsWith("alltoall") || workload.startsWith("allgather") ? "64KiB" : "1MiB";
    }

    private void compare(String work, List<String> runs) {
        Times exact = times(runs, "flow");
        Times bulk = times(runs, "bulk");
        double endPercent = 100 * (bulk.endPs() / exact.endPs() - 1);
        double meanPercent = 100 * (bulk.meanPs() / exact.meanPs() - 1);
        board.atMost(
                work + "; bulk against flow",
                "end " + rounded(endPercent) + "%, mean " + rounded(meanPercent) + "%",
                Math.max(Math.abs(endPercent), Math.abs(meanPercent)),
                MOST_PERCENT);
    }

    private Times times(List<String> runs, String network) {
        double endPs = 0;
        double meanPs = 0;
        for (String run : runs) {
            Finished result = shop.rankwarpOnce(run + " --network " + network);
            endPs += result.field("end_time_ps");
            // The mean rank's split comes first in the document, and adds up to the mean of the ranks' end times.
            meanPs += result.field("compute_ps") + result.field("overhead_ps") + result.field("waiting_ps");
        }
        return new Times(endPs, meanPs);
    }
}
