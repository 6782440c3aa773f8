package org.rankwarp.internal.bench.peers;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Runs;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.bench.inputs.Schedules;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.kernel.time.Time;

/** Rankwarp beside LogGOPSim, whose prediction it must match exactly. */
final class LogGopSim {
    static final int ALLREDUCE_RANKS = 1 << 20;
    static final int HALO_RANKS = 65_536;

    private static final String SCRATCH = "scratch.bin";

    private final Workshop shop;
    private final Scoreboard board;

    LogGopSim(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    /** Against a built-in workload, the time that LogGOPSim's converter takes does not count. */
    void allreduce(int ranks) {
        shop.require("LogGOPSim", "txt2bin");
        String name = ranks == ALLREDUCE_RANKS ? "allreduce" : "allreduce-" + ranks;
        if (!shop.has(name + ".bin")) {
            if (!shop.has(name + ".goal")) {
                Schedules.allreduce(shop.file(name + ".goal"), ranks);
            }
            convert(name + ".goal");
            shop.peer(".", "mv " + SCRATCH + " " + name + ".bin");
        }
        // LogGOPSim writes to its schedule as it runs.
        shop.peer(".", "cp " + name + ".bin " + SCRATCH);
        Finished peer = simulate();
        Finished own = shop.rankwarp(Finished::wallS, Runs.allreduceOn(ranks));
        Race.requireAgreement(own, endPs(peer), 0);
        String work = "Allreduce, " + Quantities.formatCount(ranks) + " ranks; LogGOPSim";
        Race.report(board, work, own, peer.wallS(), ranks == ALLREDUCE_RANKS ? new Race.Aim(30, 15) : null);
    }

    void halo(int ranks) {
        shop.require("LogGOPSim", "txt2bin");
        String schedule = ranks == HALO_RANKS ? "halo3d.goal" : "halo3d-" + ranks + ".goal";
        if (!shop.has(schedule)) {
            Schedules.halo3d(shop.file(schedule), ranks, Schedules.HALO_ITERATIONS);
        }
        double conversionS = convert(schedule).wallS();
        Finished peer = simulate();
        Finished own = shop.rankwarp(Finished::wallS, "run --goal " + schedule);
        Race.requireAgreement(own, endPs(peer), 0);
        String work = "GOAL halo, " + Quantities.formatCount(ranks) + " ranks; txt2bin and LogGOPSim";
        Race.report(board, work, own, conversionS + peer.wallS(), ranks == HALO_RANKS ? new Race.Aim(10, 5) : null);
    }

    private Finished convert(String schedule) {
        shop.peer(".", "rm -f " + SCRATCH);
        return shop.peer(".", "txt2bin -i " + schedule + " -o " + SCRATCH);
    }

    private Finished simulate() {
        Finished run = shop.peer(".", "LogGOPSim -b -f " + SCRATCH);
        shop.peer(".", "rm " + SCRATCH);
        return run;
    }

    private static double endPs(Finished run) {
        return run.numberAfter("Maximum finishing time at host [0-9]+:") * Time.PS_PER_NS;
    }
}
