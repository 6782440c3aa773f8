package org.rankwarp.internal.hardware.network.sharing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/** The links that a run has used so far, numbered densely in order of first use, with the bytes that each carried. */
public final class LinkTable {
    private static final int CAPACITY_BITS = 60;

    private final Router router;
    private final SharingProblem problem;
    private final double unitsPerBytePerS;

    /** By the router's number: the problem's, or 0. */
    private final int[] numbers;

    private int[] routerLinks = new int[16];
    private double[] weightedBytes = new double[16];

    public LinkTable(Router router, SharingProblem problem) {
        this.router = router;
        this.problem = problem;
        // A power of two, so that scaling loses no digit of a bandwidth.
        this.unitsPerBytePerS = Math.scalb(1.0, CAPACITY_BITS - Math.getExponent(router.largestBandwidthBytesPerS()));
        this.numbers = new int[router.linkCount()];
    }

    /** The problem's number for one of the router's links. */
    public int numberOf(int routerLink) {
        int link = numbers[routerLink];
        return link != 0 ? link : add(routerLink);
    }

    /** The rate of a flow of weight 1 at level 1. */
    public double bytesPerPsPerLevel() {
        return Route.FULL_WEIGHT / unitsPerBytePerS / Time.PS_PER_S;
    }

    /** What a link can carry, as the sum over transfers of hop weight times bytes per picosecond. */
    public double weightedBytesPerPs(int link) {
        return problem.capacity(link) * bytesPerPsPerLevel();
    }

    /** Books bytes on every link of a flow. */
    public void carry(int flow, double bytes) {
        int route = problem.routeOf(flow);
        for (int hop = problem.hopCount(flow) - 1; hop >= 0; hop--) {
            weightedBytes[problem.link(route, hop)] += bytes * problem.hopWeight(route, hop);
        }
    }

    public List<LinkUse> busiest(int count) {
        Comparator<Integer> idlestFirst =
                Comparator.<Integer>comparingDouble(this::busyPs).thenComparingInt(link -> -routerLinks[link]);
        PriorityQueue<Integer> busiest = new PriorityQueue<>(idlestFirst);
        double entryPs = Double.MIN_VALUE;
        for (int link = 1; count > 0 && link < problem.linkLimit(); link++) {
            if (busyPs(link) >= entryPs) {
                busiest.add(link);
                if (busiest.size() > count) {
                    entryPs = busyPs(busiest.remove());
                }
            }
        }
        return busiest.stream().sorted(idlestFirst.reversed()).map(this::useOf).toList();
    }

    private double busyPs(int link) {
        return weightedBytes[link] / weightedBytesPerPs(link);
    }

    private LinkUse useOf(int link) {
        int routerLink = routerLinks[link];
        return new LinkUse(
                router.linkName(routerLink),
                router.linkTier(routerLink),
                router.bandwidthBytesPerS(routerLink),
                weightedBytes[link] / Route.FULL_WEIGHT,
                busyPs(link));
    }

    private int add(int routerLink) {
        int link = problem.addLink(Math.max(1, (long) (router.bandwidthBytesPerS(routerLink) * unitsPerBytePerS)));
        if (link == routerLinks.length) {
            routerLinks = Arrays.copyOf(routerLinks, 2 * link);
            weightedBytes = Arrays.copyOf(weightedBytes, 2 * link);
        }
        routerLinks[link] = routerLink;
        numbers[routerLink] = link;
        return link;
    }
}
