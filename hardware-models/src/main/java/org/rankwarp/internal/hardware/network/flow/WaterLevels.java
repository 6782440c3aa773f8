package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.rankwarp.internal.hardware.network.TimeHeap;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.hardware.network.sharing.NumberedRoute;
import org.rankwarp.internal.kernel.time.Time;

/**
 * Exact weighted max-min sharing, kept up to date as flows come and go.
 *
 * <p>A full link has a water level, and a flow's level is the least of its bound and its links' levels. That is the
 * max-min allocation when every link with a level is exactly full and no other is overrun. A change upsets only the
 * links of the flow that changed. Upset links are settled lowest level first; settling one moves just the flows that it
 * limits, and a flow that moves upsets only those of its other links that were full or are now overrun.
 */
final class WaterLevels {
    /** A link counts as exactly full while mending it would move its level by less than this share. */
    private static final double PRECISION = 1e-9;

    /** Sums over a link are uncertain by about this share of its capacity. */
    private static final double ROUNDING = 1e-13;

    private static final double NONE = Double.POSITIVE_INFINITY;

    /** A link's fields, together in one cache line. It is upset when its slack leaves the range from low to high. */
    private static final int SLACK = 0;

    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int LEVEL = 3;
    private static final int CAPACITY = 4;
    private static final int TOTAL_USE = 5;
    private static final int FIELD_BITS = 3;

    private final LinkTable table;
    private final Crossings crossings = new Crossings();
    private final TimeHeap upset = new TimeHeap();
    private final IntConsumer onChange;
    private double[] links = {};
    private int linkLimit = 1;

    private double[] levels = new double[16];
    private double[] routeBounds = new double[16];
    private double[] bounds = new double[16];

    /** While a link is settled: for each of its members, the level that the rest of the network allows it. */
    private double[] limits = new double[16];

    /** {@code onChange} is told of each flow whose level or weight changes, perhaps more than once. */
    WaterLevels(LinkTable table, IntConsumer onChange) {
        this.table = table;
        this.onChange = onChange;
    }

    /** The rate of a transfer of share 1, in bytes per picosecond. */
    double level(int flow) {
        return levels[flow];
    }

    /** Adds a flow, which must then be given a weight. */
    void add(int flow, NumberedRoute route, int newLinkLimit) {
        learnLinks(newLinkLimit);
        if (flow >= levels.length) {
            levels = Arrays.copyOf(levels, 2 * flow);
            routeBounds = Arrays.copyOf(routeBounds, 2 * flow);
            bounds = Arrays.copyOf(bounds, 2 * flow);
        }
        crossings.add(flow, route);
        levels[flow] = 0;
        routeBounds[flow] = route.boundBytesPerPs / route.share;
    }

    /** Sets the sum of the shares of a flow's transfers. */
    void setWeight(int flow, double weight) {
        double bound = routeBounds[flow];
        for (int at = crossings.first(flow); at < crossings.firstPipe(flow); at++) {
            int link = crossings.link[at] << FIELD_BITS;
            double use = weight * crossings.hopWeight[at];
            links[link + SLACK] += (crossings.use[at] - use) * levels[flow];
            links[link + TOTAL_USE] += use - crossings.use[at];
            crossings.use[at] = use;
            // No flow gets more than a whole link, so one that is alone on its links upsets none of them.
            bound = Math.min(bound, links[link + CAPACITY] / use);
        }
        bounds[flow] = bound;
        move(flow, limitOf(flow, -1));
    }

    void remove(int flow) {
        for (int at = crossings.first(flow); at < crossings.limit(flow); at++) {
            int link = crossings.link[at] << FIELD_BITS;
            if (crossings.leave(at) == 0) {
                empty(link);
            } else if (at < crossings.firstPipe(flow)) {
                links[link + TOTAL_USE] -= crossings.use[at];
                addSlack(link, crossings.use[at] * levels[flow]);
            } else if (crossings.use[at] == links[link + LEVEL] && crossings.use[at] != NONE) {
                enqueue(link, ~link);
            }
        }
    }

    /** Restores max-min fairness after changes. */
    void settle() {
        while (upset.earliestPs() != Time.NEVER) {
            int item = upset.takeEarliest();
            int link = item < 0 ? ~item : item;
            int count = crossings.memberCounts[link >> FIELD_BITS];
            int[] members = crossings.members[link >> FIELD_BITS];
            findLimits(link, members, count);
            double level = item < 0 ? pipeLevel(members, count) : fillLevel(links[link + CAPACITY], members, count);
            setLevel(link, level, members, count);
            if (item < 0) {
                links[link + LOW] = 0;
            } else {
                reopen(link, members, count);
            }
        }
    }

    private void findLimits(int link, int[] members, int count) {
        if (limits.length < count) {
            limits = new double[2 * count];
        }
        double ownLevel = links[link + LEVEL];
        for (int i = 0; i < count; i++) {
            int flow = crossings.flow[members[i]];
            limits[i] = levels[flow] < ownLevel ? levels[flow] : limitOf(flow, link);
        }
    }

    /**
     * The level at which the link is exactly full. Each pass lets the flows that are limited below the last drop out.
     */
    private double fillLevel(double capacity, int[] members, int count) {
        double level = 0;
        int lastRising = -1;
        while (true) {
            double left = capacity;
            double risingUse = 0;
            int rising = 0;
            for (int i = 0; i < count; i++) {
                double use = crossings.use[members[i]];
                if (limits[i] <= level) {
                    left -= use * limits[i];
                } else {
                    risingUse += use;
                    rising++;
                }
            }
            if (rising == 0 || rising == lastRising) {
                return rising == 0 ? NONE : level;
            }
            lastRising = rising;
            level = Math.max(level, left / risingUse);
        }
    }

    private double pipeLevel(int[] members, int count) {
        double level = NONE;
        for (int i = 0; i < count; i++) {
            double trigger = crossings.use[members[i]];
            level = reaches(limits[i], trigger) ? Math.min(level, trigger) : level;
        }
        return level;
    }

    /** The link still counts as queued here, so its own flows do not upset it. */
    private void setLevel(int link, double level, int[] members, int count) {
        links[link + LEVEL] = level;
        for (int i = 0; i < count; i++) {
            int flow = crossings.flow[members[i]];
            double flowLevel = Math.min(level, limits[i]);
            if (flowLevel != levels[flow]) {
                move(flow, flowLevel);
            }
        }
    }

    /** Sums the slack afresh, which sheds rounding errors, and sets the range outside which the link is upset again. */
    private void reopen(int link, int[] members, int count) {
        double level = links[link + LEVEL];
        double slack = links[link + CAPACITY];
        double takenAtLevel = 0;
        for (int i = 0; i < count; i++) {
            double taken = crossings.use[members[i]] * Math.min(level, limits[i]);
            slack -= taken;
            takenAtLevel += limits[i] >= level ? taken : 0;
        }
        double margin = PRECISION * takenAtLevel + ROUNDING * links[link + CAPACITY];
        links[link + SLACK] = slack;
        links[link + LOW] = Math.min(0, slack) - margin;
        links[link + HIGH] = level == NONE ? NONE : Math.max(0, slack) + margin;
    }

    private void move(int flow, double level) {
        double drop = levels[flow] - level;
        levels[flow] = level;
        int firstPipe = crossings.firstPipe(flow);
        for (int at = crossings.first(flow); at < firstPipe; at++) {
            addSlack(crossings.link[at] << FIELD_BITS, crossings.use[at] * drop);
        }
        for (int at = firstPipe; at < crossings.limit(flow); at++) {
            int link = crossings.link[at] << FIELD_BITS;
            double trigger = crossings.use[at];
            double held = links[link + LEVEL];
            if (reaches(level, trigger) ? trigger < held : trigger == held && held != NONE) {
                enqueue(link, ~link);
            }
        }
        onChange.accept(flow);
    }

    private static boolean reaches(double level, double trigger) {
        return level >= trigger * (1 - ROUNDING);
    }

    private void addSlack(int link, double gain) {
        double slack = links[link + SLACK] + gain;
        links[link + SLACK] = slack;
        if (slack < links[link + LOW] || slack > links[link + HIGH]) {
            enqueue(link, link);
        }
    }

    /** Pipes are queued as their complement. Positive doubles are ordered as their bits are. */
    private void enqueue(int link, int item) {
        if (!isQueued(link)) {
            links[link + LOW] = Double.NEGATIVE_INFINITY;
            links[link + HIGH] = NONE;
            double level = links[link + LEVEL];
            double estimate = level == NONE && item >= 0 ? links[link + CAPACITY] / links[link + TOTAL_USE] : level;
            upset.add(Double.doubleToRawLongBits(estimate), item);
        }
    }

    private boolean isQueued(int link) {
        return links[link + LOW] == Double.NEGATIVE_INFINITY;
    }

    /** The least of a flow's bound and the levels of its links, leaving one out. */
    private double limitOf(int flow, int exceptLink) {
        double limit = bounds[flow];
        for (int at = crossings.first(flow); at < crossings.limit(flow); at++) {
            int link = crossings.link[at] << FIELD_BITS;
            double level = links[link + LEVEL];
            limit = level < limit && link != exceptLink ? level : limit;
        }
        return limit;
    }

    private void empty(int link) {
        links[link + SLACK] = links[link + CAPACITY];
        links[link + LEVEL] = NONE;
        links[link + TOTAL_USE] = 0;
        if (!isQueued(link)) {
            links[link + LOW] = -ROUNDING * links[link + CAPACITY];
            links[link + HIGH] = NONE;
        }
    }

    private void learnLinks(int newLimit) {
        if (newLimit << FIELD_BITS > links.length) {
            links = Arrays.copyOf(links, (newLimit + newLimit / 2) << FIELD_BITS);
            crossings.growLinks(links.length >> FIELD_BITS);
        }
        for (; linkLimit < newLimit; linkLimit++) {
            links[(linkLimit << FIELD_BITS) + CAPACITY] = table.weightedBytesPerPs(linkLimit);
            empty(linkLimit << FIELD_BITS);
        }
    }
}
