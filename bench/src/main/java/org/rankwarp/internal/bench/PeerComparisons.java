package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.Scoreboard.against;

import org.rankwarp.internal.kernel.time.Time;

/** Rankwarp beside other simulators on the same work. A comparison fails unless both predict the same time. */
final class PeerComparisons {
    private static final double SIMGRID_AGREEMENT = 0.005;

    private final Workshop shop;
    private final Scoreboard board;

    PeerComparisons(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    /** Against a built-in workload, the time that LogGOPSim's converter takes does not count. */
    void allreduce() {
        shop.require("LogGOPSim", "txt2bin");
        if (!shop.has("allreduce.bin")) {
            shop.generate("allreduce.goal", "make_goal.py", "allreduce", "1048576", "-o", "allreduce.goal");
            shop.peer(".", "txt2bin -i allreduce.goal -o allreduce.bin");
        }
        // LogGOPSim writes to its schedule as it runs.
        shop.peer(".", "cp allreduce.bin scratch.bin");
        Finished peer = shop.peer(".", "LogGOPSim -b -f scratch.bin");
        Finished own = shop.rankwarp(Finished::wallS, ScalingChecks.allreduce(20));
        requireAgreement(own, logGopSimEndPs(peer), 0);
        speedUp("Allreduce, 2^20 ranks; LogGOPSim", own.wallS(), peer.wallS(), 15);
    }

    void goal() {
        shop.require("LogGOPSim", "txt2bin");
        shop.generate("halo3d.goal", "make_goal.py", "halo3d", "65536", "-o", "halo3d.goal");
        Finished conversion = shop.peer(".", "txt2bin -i halo3d.goal -o scratch.bin");
        Finished peer = shop.peer(".", "LogGOPSim -b -f scratch.bin");
        Finished own = shop.rankwarp(Finished::wallS, "run --goal halo3d.goal");
        requireAgreement(own, logGopSimEndPs(peer), 0);
        speedUp("GOAL halo, 65,536 ranks; txt2bin and LogGOPSim", own.wallS(), conversion.wallS() + peer.wallS(), 5);
    }

    void phold() {
        shop.require("phold");
        phold(65_536, 100, 1500);
        phold(1 << 20, 10, 60);
    }

    void simGrid() {
        shop.require("smpirun");
        simGrid("permutation", 1024);
        simGrid("alltoall", 1024);
        simGrid("halo3d", 4096);
    }

    /**
     * Both sides run for some seconds, and the rates are those of their event loops. ROSS's mean holds the lookahead.
     */
    private void phold(int lps, int peerEnd, int ownEnd) {
        String ross = "phold --synch=1 --nlp=" + lps + " --end=" + peerEnd
                + " --start-events=1 --remote=0.25 --mean=2 --lookahead=1 --extramem=65536 --gvt-interval=512";
        String label = "Event Rate \\(events/sec\\)";
        double peerRate = shop.median(run -> run.numberAfter(label), () -> shop.peer(".", ross))
                        .numberAfter(label)
                / 1e6;
        String run = "phold --lps " + lps + " --end " + ownEnd + " --threads 1 --engine ";
        double rate = millionsPerS(run + "conservative");
        board.atLeast("PHOLD, " + lps + " LPs, one thread; ROSS", against(rate, peerRate, "M/s"), rate / peerRate, 20);
        double strictRate = millionsPerS(run + "sequential");
        board.note("The same on the sequential engine", against(strictRate, peerRate, "M/s"), strictRate / peerRate);
    }

    private double millionsPerS(String phold) {
        Finished own = shop.rankwarp(run -> run.field("loop_s"), phold);
        return own.field("events") / own.field("loop_s") / 1e6;
    }

    private void simGrid(String workload, int ranks) {
        String folder = ScalingChecks.generateTrace(shop, workload, ranks);
        Finished peer = shop.peer(
                folder,
                "smpirun -no-privatize -np " + ranks + " -platform platform.xml -hostfile hostfile -replay trace.list");
        Finished own = shop.rankwarp(Finished::wallS, ScalingChecks.replay(folder));
        requireAgreement(own, peer.numberAfter("Simulation time") * Time.PS_PER_S, SIMGRID_AGREEMENT);
        speedUp("Trace of " + workload + ", " + ranks + " ranks; SimGrid", own.wallS(), peer.wallS(), 20);
    }

    private static double logGopSimEndPs(Finished run) {
        return run.numberAfter("Maximum finishing time at host [0-9]+:") * Time.PS_PER_NS;
    }

    private void speedUp(String work, double ownS, double peerS, double target) {
        board.atLeast(work, against(ownS, peerS, "s"), peerS / ownS, target);
    }

    private static void requireAgreement(Finished own, double peerEndPs, double relative) {
        double endPs = own.field("end_time_ps");
        if (Math.abs(endPs - peerEndPs) > relative * peerEndPs) {
            throw new IllegalStateException("rankwarp predicts " + endPs + " ps, but its peer " + peerEndPs + " ps");
        }
    }
}
