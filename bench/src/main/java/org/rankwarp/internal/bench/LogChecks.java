package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Runs;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** What a log costs, on the allreduce of 2^20 ranks, and what resuming saves. */
final class LogChecks {
    private static final String FOLDER = "scratch-log";
    private static final String LONG_RUN = Runs.allreduce(20) + " --set workload.iterations=10";

    private final Workshop shop;
    private final Scoreboard board;

    LogChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void run() {
        Finished plain = shop.rankwarp(Finished::wallS, Runs.allreduce(20));
        Finished logged = shop.median(Finished::wallS, () -> {
            removeLog();
            return shop.rankwarpOnce(Runs.allreduce(20) + " --log " + FOLDER);
        });
        board.atMost(
                "Allreduce, 2^20 ranks, with a full log; without",
                against(logged.wallS(), plain.wallS(), "s"),
                logged.wallS() / plain.wallS(),
                2);
        double bytes = shop.peer(".", "du -sb " + FOLDER).numberAfter("^");
        board.atMost(
                "Bytes of that log for each event",
                Scoreboard.rounded(bytes / (1 << 20)) + " MiB in all",
                bytes / logged.field("events"),
                24);
        resumeLate();
        removeLog();
    }

    /** The first run is stopped after four fifths of the time that a whole one takes. */
    private void resumeLate() {
        Finished whole = shop.rankwarpOnce(LONG_RUN);
        removeLog();
        Finished stopped =
                shop.rankwarpStoppedAfter(0.8 * whole.wallS(), LONG_RUN + " --set log.events=false --log " + FOLDER);
        Finished rest = shop.rankwarpOnce("resume " + FOLDER);
        long doneShare = Math.round(100 * stopped.field("events") / whole.field("events"));
        board.atMost(
                "Resuming ten such allreduces after " + doneShare + "% of the events; the whole run",
                against(rest.wallS(), whole.wallS(), "s"),
                rest.wallS() / whole.wallS(),
                0.5);
    }

    private void removeLog() {
        shop.peer(".", "rm -rf " + FOLDER);
    }
}
