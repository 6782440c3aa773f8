package org.rankwarp.internal.hardware.network.sharing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.hardware.network.TierTally;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.checkpoint.Saveable;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.time.Time;

/** The links that a run has used so far, numbered from 1 in order of first use, with the bytes that each carried. */
public final class LinkTable {
    /** The transfers of one endpoint, and of its neighbours, mostly cross the same links. */
    private static final long LINKS_PER_SENDER = 8;

    private final Router router;

    /** By the router's number: this table's, or 0. */
    private final int[] numbers;

    private int[] routerLinks = new int[16];
    private double[] bandwidthsBytesPerS = new double[16];
    private double[] weightedBytes = new double[16];
    private int linkLimit = 1;

    public LinkTable(Router router) {
        this.router = router;
        this.numbers = new int[router.linkCount()];
    }

    /** About how much memory links take with that many sending endpoints, at that much for each used link. */
    public static long estimateBytes(Router router, long senders, long bytesPerUsedLink) {
        long usedLinks = Math.min(router.linkCount(), LINKS_PER_SENDER * senders);
        return usedLinks * bytesPerUsedLink + (long) Integer.BYTES * router.linkCount();
    }

    /** This table's number for one of the router's links. */
    public int numberOf(int routerLink) {
        int link = numbers[routerLink];
        return link != 0 ? link : add(routerLink);
    }

    /** Replaces that many of the router's numbers by this table's, and ends them with {@link NumberedRoute#END}. */
    void renumber(int[] links, int count) {
        // A loop that counted would be unrolled, which does not pay for a dozen links.
        links[count] = -1;
        for (int hop = 0; links[hop] >= 0; hop++) {
            links[hop] = numberOf(links[hop]);
        }
        links[count] = NumberedRoute.END;
    }

    /** One past the highest number so far. */
    public int linkLimit() {
        return linkLimit;
    }

    public double bandwidthBytesPerS(int link) {
        return bandwidthsBytesPerS[link];
    }

    /** What a link can carry, as the sum over transfers of hop weight times bytes per picosecond. */
    public double weightedBytesPerPs(int link) {
        return bandwidthsBytesPerS[link] * ((double) Route.FULL_WEIGHT / Time.PS_PER_S);
    }

    /** Books bytes, multiplied by their hop weight, on a link. */
    public void carry(int link, double weighted) {
        weightedBytes[link] += weighted;
    }

    public double carried(int link) {
        return weightedBytes[link];
    }

    /** For a solver that keeps the sums beside its other numbers. */
    public void setCarried(int link, double weighted) {
        weightedBytes[link] = weighted;
    }

    public List<LinkUse> busiest(int count) {
        // The start cache cannot hold what Comparator's factories make.
        Comparator<Integer> idlestFirst = (one, other) -> {
            int byTime = Double.compare(busyPs(one), busyPs(other));
            return byTime != 0 ? byTime : Integer.compare(routerLinks[other], routerLinks[one]);
        };
        PriorityQueue<Integer> busiest = new PriorityQueue<>(idlestFirst);
        double entryPs = 0;
        for (int link = 1; count > 0 && link < linkLimit; link++) {
            if (busyPs(link) > entryPs) {
                busiest.add(link);
                if (busiest.size() > count) {
                    entryPs = busyPs(busiest.remove());
                }
            }
        }
        return busiest.stream().sorted(idlestFirst.reversed()).map(this::useOf).toList();
    }

    public List<TierTally.Tier> useByTier() {
        TierTally tally = new TierTally();
        for (int link = 1; link < linkLimit; link++) {
            tally.add(router.linkTier(routerLinks[link]), link, weightedBytes[link] / Route.FULL_WEIGHT, busyPs(link));
        }
        return tally.tiers(this::useOf);
    }

    /** In the order of first use, which breaks ties among the busiest. */
    public void save(Saveable.Sheets sheets) {
        sheets.next().number(linkLimit - 1);
        for (int link = 1; link < linkLimit; link++) {
            NumberWriter out = sheets.next();
            out.number(routerLinks[link]);
            out.real(weightedBytes[link]);
        }
    }

    public void restore(Saveable.Sheets.Reader sheets) {
        for (int left = sheets.next().integer(); left > 0; left--) {
            NumberReader in = sheets.next();
            int routerLink = in.integer();
            if (routerLink < 0 || routerLink >= numbers.length) {
                throw new MalformedException("this machine has no link " + routerLink);
            }
            carry(numberOf(routerLink), in.real());
        }
    }

    private double busyPs(int link) {
        return weightedBytes[link] / weightedBytesPerPs(link);
    }

    private LinkUse useOf(int link) {
        return new LinkUse(
                router.linkName(routerLinks[link]),
                router.linkTier(routerLinks[link]),
                bandwidthsBytesPerS[link],
                weightedBytes[link] / Route.FULL_WEIGHT,
                busyPs(link));
    }

    private int add(int routerLink) {
        int link = linkLimit++;
        if (link == routerLinks.length) {
            routerLinks = Arrays.copyOf(routerLinks, 2 * link);
            bandwidthsBytesPerS = Arrays.copyOf(bandwidthsBytesPerS, 2 * link);
            weightedBytes = Arrays.copyOf(weightedBytes, 2 * link);
        }
        routerLinks[link] = routerLink;
        bandwidthsBytesPerS[link] = router.bandwidthBytesPerS(routerLink);
        numbers[routerLink] = link;
        return link;
    }
}
