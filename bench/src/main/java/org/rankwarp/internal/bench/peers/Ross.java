package org.rankwarp.internal.bench.peers;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.input.Quantities;

/**
 * Rankwarp beside ROSS on PHOLD, by the rates of their event loops. Each side runs for some seconds. Their random
 * numbers differ, so the work is the same if they commit about as many events by the same simulated time.
 */
final class Ross {
    static final int MEDIUM_LPS = 65_536;
    static final int LARGE_LPS = 1 << 20;

    private static final String RATE = "Event Rate \\(events/sec\\)";
    private static final int SEQUENTIAL = 1;
    private static final int CONSERVATIVE = 2;
    private static final int OPTIMISTIC = 3;

    /** Beside 1% for how the two begin and end, the counts may differ by this times their root: five deviations. */
    private static final double CHANCE = 3.6;

    private final Workshop shop;
    private final Scoreboard board;
    private final int lps;
    private final long peerEnd;
    private final long ownEnd;

    Ross(Workshop shop, Scoreboard board, int lps) {
        this.shop = shop;
        this.board = board;
        this.lps = lps;
        peerEnd = Math.clamp(100L * MEDIUM_LPS / lps, 10, 4000);
        ownEnd = Math.clamp(1500L * MEDIUM_LPS / lps, 200, 60_000);
    }

    void compare() {
        shop.require("phold");
        double events =
                shop.rankwarpOnce("phold --lps " + lps + " --end " + peerEnd).field("events");
        boolean hasTargets = lps == MEDIUM_LPS || lps == LARGE_LPS;
        double sequential = peerRate(SEQUENTIAL, events);
        row("one thread; ROSS, sequential", ownRate("conservative", 1), sequential, hasTargets ? 20 : 0);
        row("sequential engine; ROSS, sequential", ownRate("sequential", 1), sequential, 0);

        shop.require("mpirun");
        double conservative = peerRate(CONSERVATIVE, events);
        double optimistic = peerRate(OPTIMISTIC, events);
        double twoThreads = ownRate("conservative", 2);
        row("two threads; ROSS, conservative", twoThreads, conservative, 0);
        row(
                "optimistic, two threads; ROSS, optimistic",
                ownRate("optimistic", 2),
                optimistic,
                lps == MEDIUM_LPS ? 10 : 0);
        double best = Math.max(sequential, Math.max(conservative, optimistic));
        row("two threads; ROSS's best", twoThreads, best, lps == LARGE_LPS ? 100 : 0);
    }

    /** In millions of events a second. ROSS's mean holds the lookahead. */
    private double peerRate(int synchronisation, double ownEvents) {
        String start = synchronisation == SEQUENTIAL ? "phold --nlp=" + lps : "mpirun -np 2 phold --nlp=" + lps / 2;
        String command = start + " --synch=" + synchronisation + " --end=" + peerEnd
                + " --start-events=1 --remote=0.25 --mean=2 --lookahead=1 --extramem=65536 --gvt-interval=512";
        Finished run = shop.median(each -> each.numberAfter(RATE), () -> shop.peer(".", command));
        double events = run.numberAfter("Net Events Processed");
        if (Math.abs(events - ownEvents) > 0.01 * ownEvents + CHANCE * Math.sqrt(ownEvents)) {
            throw new IllegalStateException(
                    "rankwarp commits " + (long) ownEvents + " events, but ROSS " + (long) events);
        }
        return run.numberAfter(RATE) / 1e6;
    }

    private double ownRate(String engine, int threads) {
        String command = "phold --lps " + lps + " --end " + ownEnd + " --engine " + engine + " --threads " + threads;
        Finished run = shop.rankwarp(each -> each.field("loop_s"), command);
        return run.field("events") / run.field("loop_s") / 1e6;
    }

    /** A target of 0 is none. */
    private void row(String sides, double own, double peer, double target) {
        String work = "PHOLD, " + Quantities.formatCount(lps) + " LPs, " + sides;
        if (target > 0) {
            board.atLeast(work, against(own, peer, "M/s"), own / peer, target);
        } else {
            board.note(work, against(own, peer, "M/s"), own / peer);
        }
    }
}
