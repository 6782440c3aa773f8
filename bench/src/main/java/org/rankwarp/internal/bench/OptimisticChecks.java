package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** The optimistic engine on PHOLD: beside our other engines, and its memory over a long run. */
final class OptimisticChecks {
    private static final int LPS = 65_536;
    private static final String PHOLD = "phold --lps " + LPS;
    private static final String OPTIMISTIC = " --engine optimistic --threads 2";
    private static final double MIB = 1 << 20;

    private final Workshop shop;
    private final Scoreboard board;

    OptimisticChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void run() {
        shortLookahead();
        memory();
    }

    private void shortLookahead() {
        String phold = PHOLD + " --lookahead 1e-6 --end ";
        double rate = millionsPerS(phold + 600 + OPTIMISTIC);
        double others = Math.max(
                millionsPerS(phold + "600 --engine sequential"),
                Math.max(millionsPerS(phold + "100 --threads 1"), millionsPerS(phold + "100 --threads 2")));
        board.atLeast(
                "PHOLD, lookahead 1e-6, optimistic; our best other", against(rate, others, "M/s"), rate / others, 1.2);
    }

    private void memory() {
        double shortMib = peakMib(PHOLD + " --end 400" + OPTIMISTIC);
        double longMib = peakMib(PHOLD + " --end 4000" + OPTIMISTIC);
        board.atMost(
                "Optimistic, peak memory of a run ten times as long",
                against(longMib, shortMib, "MiB"),
                longMib / shortMib,
                1.1);
    }

    private double millionsPerS(String phold) {
        Finished own = shop.rankwarp(run -> run.field("loop_s"), phold);
        return own.field("events") / own.field("loop_s") / 1e6;
    }

    private double peakMib(String phold) {
        return shop.rankwarp(run -> run.field("peak_resident_bytes"), phold).field("peak_resident_bytes") / MIB;
    }
}
