package org.rankwarp.internal.hardware.network.flow;

import static org.rankwarp.internal.hardware.network.flow.WaterLinks.CAPACITY;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.FIELD_BITS;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.HIGH;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.LEVEL;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.LOAD;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.LOW;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.NONE;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.ROUNDING;
import static org.rankwarp.internal.hardware.network.flow.WaterLinks.SLACK;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.hardware.network.sharing.NumberedRoute;
import org.rankwarp.internal.hardware.network.sharing.RouteLoads;

/**
 * Exact weighted max-min sharing, kept up to date as flows come and go.
 *
 * <p>A full link has a water level, and a flow's level is the least of its bound and its links' levels. That is the
 * max-min allocation when every link with a level is exactly full and no other is overrun. A change upsets only the
 * links of the flow that changed. Upset links are settled lowest level first; settling one moves just the flows that it
 * limits, and a flow that moves upsets only those of its other links that were full or are now overrun.
 */
final class WaterLevels implements RouteLoads {
    /** A link counts as exactly full while mending it would move its level by less than this share. */
    private static final double PRECISION = 1e-9;

    private final WaterLinks links;
    private final Hops routes = new Hops();
    private final BundleList spare = new BundleList();
    private final BundleList reweighted = new BundleList();
    private final BundleList changed = new BundleList();
    private Flow[] flows = new Flow[16];
    private int flowLimit;

    /** While a link is settled, per member: what it takes per unit of level, and the level that other links allow. */
    private double[] uses = new double[16];

    private double[] limits = new double[16];
    private int[] gathered = new int[16];

    WaterLevels(LinkTable table) {
        this.links = new WaterLinks(table);
    }

    Flow flow(int bundle) {
        return flows[bundle];
    }

    int bundleLimit() {
        return flowLimit;
    }

    Hops routes() {
        return routes;
    }

    /** Brings the table's counts of bytes up to date. */
    void report() {
        links.report();
    }

    @Override
    public int open(NumberedRoute route) {
        links.learn();
        Flow flow = spare.isEmpty() ? newFlow() : flows[spare.removeLast()];
        flow.hopCount = route.hopCount + route.pipeCount;
        flow.pipeCount = route.pipeCount;
        flow.firstHop = routes.allocate(flow.hopCount);
        flow.share = route.share;
        flow.routeBound = route.boundBytesPerPs / route.share;
        flow.level = 0;
        flow.weight = 1;
        flow.rateBytesPerPs = 0;
        flow.progressBytes = 0;
        int[] hops = routes.words;
        double[] fields = links.fields;
        int hop = flow.firstHop;
        for (int index = 0; route.links[index] != NumberedRoute.END; index++, hop += Hops.WORDS) {
            int link = route.links[index] << FIELD_BITS;
            links.enter(hops, hop, link, route.weights[index], flow.bundle);
            fields[link + LOAD] += route.share * route.weights[index];
        }
        if (route.pipeCount > 0) {
            enterPipes(flow, route);
        }
        noteWeight(flow);
        return flow.bundle;
    }

    @Override
    public void addTransfers(int bundle, int change) {
        Flow flow = flows[bundle];
        flow.weight += change;
        double load = change * flow.share;
        int[] hops = routes.words;
        for (int hop = flow.firstHop; hops[hop] != Hops.END; hop += Hops.WORDS) {
            links.fields[hops[hop] + LOAD] += hops[hop + Hops.WEIGHT] * load;
        }
        if (flow.level > 0) {
            links.addSlack(hops, flow, -load * flow.level);
        }
        noteWeight(flow);
    }

    @Override
    public void close(int bundle, int transfers, double deliveredBytes) {
        Flow flow = flows[bundle];
        links.leave(routes.words, flow, transfers * flow.share, deliveredBytes);
        if (flow.pipeCount > 0) {
            upsetPipes(flow, 0);
        }
        routes.release(flow.firstHop, flow.hopCount);
        flow.weight = 0;
        spare.add(bundle);
    }

    @Override
    public double load(int link) {
        return links.load(link);
    }

    @Override
    public double evenRateBytesPerPs(int bundle) {
        Flow flow = flows[bundle];
        double level = flow.routeBound;
        int[] hops = routes.words;
        for (int hop = flow.firstHop; hops[hop] != Hops.END; hop += Hops.WORDS) {
            level = lesser(level, links.fields[hops[hop] + CAPACITY] / links.fields[hops[hop] + LOAD]);
        }
        return level * flow.share;
    }

    /** Gives a level to each flow that is new or has another number of transfers. */
    void placeReweighted() {
        while (!reweighted.isEmpty()) {
            Flow flow = flows[reweighted.removeLast()];
            flow.weightChanged = false;
            if (flow.weight > 0) {
                place(flow);
            }
        }
    }

    /** Restores max-min fairness once the flows are placed. */
    void settle() {
        for (int item = links.nextUpset(); item != WaterLinks.CALM; item = links.nextUpset()) {
            if (item < 0) {
                settlePipe(~item);
            } else {
                settleLink(item);
            }
        }
    }

    /** Returns the flows whose level or weight {@link #settle} has changed, each once, and then null. */
    @Nullable
    Flow nextChanged() {
        if (changed.isEmpty()) {
            return null;
        }
        Flow flow = flows[changed.removeLast()];
        flow.rateChanged = false;
        return flow;
    }

    /** For a checkpoint, which has its levels settled: the links, with no change left to look at. */
    WaterLinks settledLinks() {
        links.learn();
        links.forgetSuspects();
        while (!reweighted.isEmpty()) {
            flows[reweighted.removeLast()].weightChanged = false;
        }
        return links;
    }

    private Flow newFlow() {
        if (flowLimit == flows.length) {
            flows = Arrays.copyOf(flows, 2 * flowLimit);
        }
        flows[flowLimit] = new Flow(flowLimit);
        return flows[flowLimit++];
    }

    private void noteWeight(Flow flow) {
        if (!flow.weightChanged) {
            flow.weightChanged = true;
            reweighted.add(flow.bundle);
        }
    }

    private void enterPipes(Flow flow, NumberedRoute route) {
        if (flow.pipeTriggers.length < route.pipeCount) {
            flow.pipeTriggers = new double[route.pipeCount];
        }
        for (int pipe = 0; pipe < route.pipeCount; pipe++) {
            links.enter(routes.words, flow.hopOfPipe(pipe), route.pipes[pipe] << FIELD_BITS, 0, flow.bundle);
            flow.pipeTriggers[pipe] = route.pipeTriggersBytesPerPs[pipe] / route.share;
        }
    }

    /**
     * No flow gets more than a whole link, so with that as its bound, one that is alone upsets no link. One that is not
     * starts at an even share of its most crowded link, which is often right, and then upsets no other.
     */
    private void place(Flow flow) {
        double bound = flow.routeBound;
        double level = NONE;
        double evenLevel = bound;
        int crowded = Hops.END;
        int[] hops = routes.words;
        double[] fields = links.fields;
        for (int hop = flow.firstHop, link = hops[hop]; link != Hops.END; hop += Hops.WORDS, link = hops[hop]) {
            double capacity = fields[link + CAPACITY];
            level = lesser(fields[link + LEVEL], level);
            if (evenLevel * fields[link + LOAD] > capacity * (1 + ROUNDING)) {
                bound = lesser(capacity / (flow.weight * flow.share * hops[hop + Hops.WEIGHT]), bound);
                if (fields[link + LEVEL] == NONE) {
                    evenLevel = capacity / fields[link + LOAD];
                    crowded = link;
                }
            }
        }
        flow.bound = bound;
        level = lesser(level, bound);
        if (!reaches(evenLevel, level)) {
            links.guessLevel(crowded, evenLevel);
            level = evenLevel;
        }
        move(flow, level);
    }

    private void settleLink(int link) {
        int count = gather(link);
        double[] fields = links.fields;
        // What the other links allow its own flows matters only if its level rises.
        double level = fields[link + SLACK] > fields[link + HIGH] ? NONE : fillLevel(fields[link + CAPACITY], count);
        if (level > fields[link + LEVEL]) {
            findLimits(link, count);
            level = fillLevel(fields[link + CAPACITY], count);
        }
        setLevel(link, level, count);
        // Summing afresh sheds rounding errors.
        double slack = fields[link + CAPACITY];
        double takenAtLevel = 0;
        for (int i = 0; i < count; i++) {
            double taken = uses[i] * lesser(level, limits[i]);
            slack -= taken;
            takenAtLevel += limits[i] >= level ? taken : 0;
        }
        double margin = PRECISION * takenAtLevel + ROUNDING * fields[link + CAPACITY];
        // Only rounding can overrun a link that has no level.
        slack = level == NONE ? Math.max(0, slack) : slack;
        fields[link + SLACK] = slack;
        fields[link + LOW] = lesser(0, slack) - margin;
        fields[link + HIGH] = level == NONE ? NONE : Math.abs(slack) + margin;
    }

    private void settlePipe(int link) {
        int count = gather(link);
        findLimits(link, count);
        double level = NONE;
        for (int i = 0; i < count; i++) {
            double trigger = flows[gathered[i]].triggerAt(links.members[links.firstMember(link) + i]);
            level = reaches(limits[i], trigger) ? lesser(level, trigger) : level;
        }
        setLevel(link, level, count);
        links.calmPipe(link);
    }

    /** Leaves the limits of the flows that the link holds unknown, which is {@link WaterLinks#NONE}. */
    private int gather(int link) {
        int count = links.memberCount(link);
        if (limits.length < count) {
            limits = new double[2 * count];
            uses = new double[2 * count];
            gathered = new int[2 * count];
        }
        int first = links.firstMember(link);
        int[] hops = routes.words;
        double ownLevel = links.fields[link + LEVEL];
        for (int i = 0; i < count; i++) {
            int hop = links.members[first + i];
            Flow flow = flows[hops[hop + Hops.BUNDLE]];
            gathered[i] = flow.bundle;
            uses[i] = flow.weight * flow.share * hops[hop + Hops.WEIGHT];
            limits[i] = flow.level < ownLevel ? flow.level : NONE;
        }
        return count;
    }

    /** Without the link's own level, the least on a member's route is what the other links allow. */
    private void findLimits(int link, int count) {
        links.fields[link + LEVEL] = NONE;
        for (int i = 0; i < count; i++) {
            if (limits[i] == NONE) {
                limits[i] = limitOf(flows[gathered[i]]);
            }
        }
    }

    /** The level at which the link is exactly full. In each pass, the flows limited below the last level drop out. */
    private double fillLevel(double capacity, int count) {
        double level = 0;
        int lastRising = -1;
        while (true) {
            double left = capacity;
            double risingUse = 0;
            int rising = 0;
            for (int i = 0; i < count; i++) {
                if (limits[i] <= level) {
                    left -= uses[i] * limits[i];
                } else {
                    risingUse += uses[i];
                    rising++;
                }
            }
            if (rising == 0 || rising == lastRising) {
                return rising == 0 ? NONE : level;
            }
            lastRising = rising;
            double next = left / risingUse;
            level = next > level ? next : level;
        }
    }

    private void setLevel(int link, double level, int count) {
        links.fields[link + LEVEL] = level;
        for (int i = 0; i < count; i++) {
            Flow flow = flows[gathered[i]];
            double flowLevel = lesser(level, limits[i]);
            if (flowLevel != flow.level) {
                move(flow, flowLevel);
            }
        }
    }

    private void move(Flow flow, double level) {
        links.addSlack(routes.words, flow, (flow.level - level) * (flow.weight * flow.share));
        flow.level = level;
        if (flow.pipeCount > 0) {
            upsetPipes(flow, level);
        }
        if (!flow.rateChanged) {
            flow.rateChanged = true;
            changed.add(flow.bundle);
        }
    }

    /** Upsets the pipes that a flow at this level begins or ceases to hold. */
    private void upsetPipes(Flow flow, double level) {
        for (int pipe = 0; pipe < flow.pipeCount; pipe++) {
            int link = routes.words[flow.hopOfPipe(pipe)];
            double trigger = flow.pipeTriggers[pipe];
            double held = links.fields[link + LEVEL];
            if (reaches(level, trigger) ? trigger < held : trigger != NONE && trigger == held) {
                links.upsetPipe(link);
            }
        }
    }

    /** The least of a flow's bound and the levels of its links. */
    private double limitOf(Flow flow) {
        double limit = flow.bound;
        int[] hops = routes.words;
        double[] fields = links.fields;
        for (int hop = flow.firstHop, link = hops[hop]; link != Hops.END; hop += Hops.WORDS, link = hops[hop]) {
            limit = lesser(fields[link + LEVEL], limit);
        }
        return limit;
    }

    private static boolean reaches(double level, double trigger) {
        return level >= trigger * (1 - ROUNDING);
    }

    /** {@code Math.min} takes several instructions to mind NaN and signed zeros, which do not occur here. */
    private static double lesser(double a, double b) {
        return a < b ? a : b;
    }
}
