package org.rankwarp.internal.bench.peers;

import java.util.Set;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Runs;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.kernel.time.Time;

/** Rankwarp's {@code flow} network beside SimGrid, on the same trace and platform. */
final class SimGrid {
    private static final double AGREEMENT = 0.005;
    private static final Set<String> WITH_TARGET = Set.of("permutation-1024", "alltoall-1024", "halo3d-4096");

    private final Workshop shop;
    private final Scoreboard board;

    SimGrid(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void replay(String workload, int ranks) {
        shop.require("smpirun");
        String folder = shop.trace(workload, ranks);
        Finished peer = shop.peer(
                folder,
                "smpirun -no-privatize -np " + ranks + " -platform platform.xml -hostfile hostfile -replay trace.list");
        Finished own = shop.rankwarp(Finished::wallS, Runs.replay(folder));
        Race.requireAgreement(own, peer.numberAfter("Simulation time") * Time.PS_PER_S, AGREEMENT);
        String work = "Trace of " + workload + ", " + Quantities.formatCount(ranks) + " ranks; SimGrid";
        Race.report(board, work, own, peer.wallS(), WITH_TARGET.contains(folder) ? new Race.Aim(35, 20) : null);
    }
}
