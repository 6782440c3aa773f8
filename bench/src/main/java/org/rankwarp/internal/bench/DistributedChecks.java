package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** Two processes of one thread beside one process of two, on the allreduce of 2^22 ranks. */
final class DistributedChecks {
    private static final String ALLREDUCE = "run --workload allreduce --ranks 2^22 --set workload.size=8B";
    private static final String PEAK = "peak_resident_bytes";
    private static final double MIB = 1 << 20;

    private final Workshop shop;
    private final Scoreboard board;

    DistributedChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void run() {
        shop.require("mpirun");
        Finished threads = shop.rankwarp(run -> run.field("loop_s"), ALLREDUCE + " --threads 2");
        Finished processes = shop.median(
                run -> run.field("loop_s"),
                () -> shop.rankwarpUnder("mpirun -np 2", ALLREDUCE + " --threads 1 --distributed"));
        board.atLeast(
                "Allreduce, 2^22 ranks, two processes; one with two threads",
                against(processes.field("loop_s"), threads.field("loop_s"), "s"),
                threads.field("loop_s") / processes.field("loop_s"),
                0.8);
        board.atMost(
                "The same, peak memory of the larger process",
                against(processes.field(PEAK) / MIB, threads.field(PEAK) / MIB, "MiB"),
                processes.field(PEAK) / threads.field(PEAK),
                0.6);
    }
}
