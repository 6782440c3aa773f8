package org.rankwarp.internal.bench;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** The packet network's speed and memory, and what it says of adaptive routing and of {@code bulk}'s rule for it. */
final class PacketChecks {
    private static final double GIB = 1 << 30;

    /** Groups, switches to a group, endpoints to a switch, cables between two groups, and KiB to a message. */
    private static final int[][] SHAPES = {
        {9, 4, 2, 1, 1024},
        {9, 4, 4, 2, 1024},
        {8, 8, 4, 4, 1024},
        {17, 8, 4, 1, 1024},
        {33, 8, 4, 1, 1024},
        {21, 10, 5, 2, 384}
    };

    private final Workshop shop;
    private final Scoreboard board;

    PacketChecks(Workshop shop, Scoreboard board) {
        this.shop = shop;
        this.board = board;
    }

    void speed() {
        String permutation = "run --machine frontier --network packet --workload permutation --set workload.size=64KiB";
        Finished packets = shop.rankwarp(run -> run.field("loop_s"), permutation + " --threads 1");
        double pholdRate =
                millionsPerS(shop.rankwarp(run -> run.field("loop_s"), "phold --lps 65536 --end 1500 --threads 1"));
        double rate = millionsPerS(packets);
        String work = "Packets, a 64 KiB permutation on all of Frontier";
        board.atLeast(
                work + "; event rate against PHOLD's", against(rate, pholdRate, "M/s"), rate / pholdRate, 1.0 / 3);
        board.atMost(work + "; resident GiB", "whole process", packets.field("peak_resident_bytes") / GIB, 4);
    }

    void routing() {
        for (int[] shape : SHAPES) {
            String machine = ("frontier --ranks-per-node 1 --set node.nics=1 --set topology.groups=%d --set"
                            + " topology.switches_per_group=%d"
                            + " --set topology.endpoints_per_switch=%d --set"
                            + " topology.links_per_group_pair=%d --set workload.size=%dKiB")
                    .formatted(shape[0], shape[1], shape[2], shape[3], shape[4]);
            patterns(shape[0] + " x " + shape[1] + " x " + shape[2] + " x " + shape[3], machine, shape[1] * shape[2]);
        }
        String frontier = "frontier --ranks-per-node 4 --set workload.size=";
        patterns("Frontier with 8 groups", frontier + "128KiB --set topology.groups=8", 512);
        patterns("8 groups of Frontier", frontier + "256KiB --ranks 4096", 512);
        patterns("5 groups of Frontier", frontier + "48KiB --ranks 2560", 512);
        patterns("4 groups of LUMI", "lumi --ranks-per-node 4 --ranks 1984 --set workload.size=192KiB", 496);
        patterns("4 groups of Aurora", "aurora --ranks-per-node 8 --ranks 2048 --set workload.size=96KiB", 512);
        patterns("Frontier", frontier + "256KiB", 512);
    }

    private void patterns(String name, String machine, int ranksPerGroup) {
        String run = "run --machine " + machine + " --workload ";
        compare(name + ", to the next group", run + "shift --set workload.distance=" + ranksPerGroup, 2);
        compare(name + ", permutation", run + "permutation", 0.9);
    }

    private void compare(String work, String run, double leastGain) {
        double minimalUs = endUs(run + " --network packet --set routing=minimal");
        double adaptiveUs = endUs(run + " --network packet");
        double bulkUs = endUs(run + " --network bulk");
        board.atLeast(
                work + "; adaptive against minimal",
                against(adaptiveUs, minimalUs, "us"),
                minimalUs / adaptiveUs,
                leastGain);
        board.atMost(
                work + "; bulk's error in percent",
                against(bulkUs, adaptiveUs, "us"),
                100 * Math.abs(bulkUs / adaptiveUs - 1),
                25);
    }

    private double endUs(String run) {
        return shop.rankwarpOnce(run).field("end_time_ps") / 1e6;
    }

    private static double millionsPerS(Finished run) {
        return run.field("events") / run.field("loop_s") / 1e6;
    }
}
