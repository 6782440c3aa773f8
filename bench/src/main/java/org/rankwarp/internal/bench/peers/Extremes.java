package org.rankwarp.internal.bench.peers;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Runs;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.input.Quantities;

/** The largest run and the smallest. Neither needs a peer. */
final class Extremes {
    static final int MOST_RANKS = 1 << 27;

    private static final int BYTES_PER_RANK = 160;
    private static final int STARTS = 41;
    private static final double GIB = 1 << 30;

    private final Workshop shop;
    private final Scoreboard board;

    Extremes(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void capacity(int ranks) {
        long memoryBytes = ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getTotalMemorySize();
        if (memoryBytes < (long) BYTES_PER_RANK * ranks) {
            throw new Workshop.Unavailable("it may take " + Quantities.formatBytes((long) BYTES_PER_RANK * ranks)
                    + " of memory, and this computer has " + Quantities.formatBytes(memoryBytes));
        }
        Finished run = shop.rankwarpOnce(Runs.allreduceOn(ranks));
        double bytes = run.field("peak_resident_bytes");
        if (bytes == 0) {
            throw new Workshop.Unavailable("it finished, but this system does not tell the peak of resident memory");
        }
        String work = "Allreduce, " + Quantities.formatCount(ranks) + " ranks; resident bytes a rank";
        String measured =
                Scoreboard.rounded(bytes / GIB) + " GiB, finished in " + Scoreboard.rounded(run.wallS()) + " s";
        if (ranks == MOST_RANKS) {
            board.atMost(work, measured, bytes / ranks, BYTES_PER_RANK);
        } else {
            board.note(work, measured, bytes / ranks);
        }
    }

    /** The two take turns, so that a change in the computer's speed falls on both. */
    void startUp() {
        double[] ownMs = new double[STARTS];
        double[] bareMs = new double[STARTS];
        for (int start = 0; start < STARTS; start++) {
            ownMs[start] = 1e3
                    * shop.rankwarpPlain("run --workload pingpong --ranks 2").wallS();
            bareMs[start] = 1e3 * shop.bareJvm().wallS();
        }
        Arrays.sort(ownMs);
        Arrays.sort(bareMs);
        double own = ownMs[STARTS / 2];
        double bare = bareMs[STARTS / 2];
        board.atMost("Ping-pong of two ranks, whole process; java -version", against(own, bare, "ms"), own / bare, 8);
    }
}
