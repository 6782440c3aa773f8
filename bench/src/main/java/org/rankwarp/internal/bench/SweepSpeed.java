package org.rankwarp.internal.bench;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** A sweep of 200 small points against the same points as separate runs. */
final class SweepSpeed {
    private static final int MOST_RANKS = 21;
    private static final int SIZES = 10;
    private static final double TARGET_SHARE = 0.2;

    private final Workshop shop;
    private final Scoreboard board;

    SweepSpeed(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void run() {
        shop.write("small-points.yaml", """
                machine: frontier
                workload: allreduce
                sweep:
                  ranks: {from: 2, to: %d}
                  workload.size: {from: 8B, to: %dB, times: 2}
                """.formatted(MOST_RANKS, 8 << (SIZES - 1)));
        // This also lets the launcher build before anything is timed.
        shop.rankwarpPlain("sweep small-points.yaml --check");
        double separateS = 0;
        for (int ranks = 2; ranks <= MOST_RANKS; ranks++) {
            for (int size = 0; size < SIZES; size++) {
                String point = " --ranks " + ranks + " --set workload.size=" + (8 << size) + "B";
                separateS += shop.rankwarpOnce("run --machine frontier --workload allreduce" + point)
                        .wallS();
            }
        }
        Finished sweep = shop.median(Finished::wallS, this::sweepAfresh);
        board.atMost(
                "A sweep of " + Math.round(sweep.numberAfter("points:")) + " small points against separate runs",
                Scoreboard.against(sweep.wallS(), separateS, "s"),
                sweep.wallS() / separateS,
                TARGET_SHARE);
    }

    private Finished sweepAfresh() {
        shop.peer(".", "rm -rf small-points");
        return shop.rankwarpPlain("sweep small-points.yaml --out small-points");
    }
}
