package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import org.rankwarp.internal.hardware.network.TimeHeap;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.kernel.state.StateStore;

/** The links of {@link WaterLevels}: their numbers, a cache line each, their members, and the queue of upset ones. */
final class WaterLinks {
    static final double NONE = Double.POSITIVE_INFINITY;

    /** Sums over a link are uncertain by about this share of its capacity. */
    static final double ROUNDING = 1e-13;

    /** A link is known by the offset of its fields. It is upset when its slack leaves the range from low to high. */
    static final int FIELD_BITS = 3;

    static final int SLACK = 0;
    static final int LOW = 1;
    static final int HIGH = 2;
    static final int LEVEL = 3;
    static final int CAPACITY = 4;
    static final int LOAD = 5;

    private static final long[] NO_MEMBERS = {};

    double[] fields = {};

    /** Per link, in no order: a flow's bundle (high), and the link's place on its route (low). */
    long[][] members = {};

    int[] memberCounts = {};

    /** Links by an estimate of their level, as its bits, which order positive doubles. Pipes are complemented. */
    final TimeHeap upset = new TimeHeap();

    private int linkLimit = 1;

    /** Takes over the links that the table has gained. */
    void learn(LinkTable table) {
        int limit = table.linkLimit();
        int known = members.length;
        if (limit > known) {
            members = Arrays.copyOf(members, limit + limit / 2);
            Arrays.fill(members, known, members.length, NO_MEMBERS);
            memberCounts = Arrays.copyOf(memberCounts, members.length);
            fields = Arrays.copyOf(fields, Math.multiplyExact(members.length, 1 << FIELD_BITS));
        }
        for (; linkLimit < limit; linkLimit++) {
            fields[(linkLimit << FIELD_BITS) + CAPACITY] = table.weightedBytesPerPs(linkLimit);
            empty(linkLimit << FIELD_BITS);
        }
    }

    double load(int number) {
        return number < linkLimit ? fields[(number << FIELD_BITS) + LOAD] : 0;
    }

    /** Puts a flow on the link with that number, at that place of its route. */
    void enter(Flow flow, int place, int number, double use) {
        int position = memberCounts[number]++;
        long[] list = members[number];
        if (position == list.length) {
            list = Arrays.copyOf(list, 2 * position + 4);
            members[number] = list;
        }
        list[position] = StateStore.pack(flow.bundle, place);
        flow.links[place] = number << FIELD_BITS;
        flow.uses[place] = use;
        flow.positions[place] = position;
    }

    /** Takes a flow off a link, and returns whether others remain. */
    boolean leave(Flow flow, int place, Flow[] flows) {
        int number = flow.links[place] >> FIELD_BITS;
        int remaining = --memberCounts[number];
        if (remaining == 0) {
            empty(flow.links[place]);
            return false;
        }
        long last = members[number][remaining];
        members[number][flow.positions[place]] = last;
        flows[(int) (last >> Integer.SIZE)].positions[(int) last] = flow.positions[place];
        return true;
    }

    void addSlack(int link, double gain) {
        double slack = fields[link + SLACK] + gain;
        fields[link + SLACK] = slack;
        if (slack < fields[link + LOW] || slack > fields[link + HIGH]) {
            double level = fields[link + LEVEL];
            enqueue(link, link, level == NONE ? fields[link + CAPACITY] / fields[link + LOAD] : level);
        }
    }

    void upsetPipe(int link) {
        if (!isQueued(link)) {
            enqueue(link, ~link, fields[link + LEVEL]);
        }
    }

    private void enqueue(int link, int item, double estimate) {
        fields[link + LOW] = Double.NEGATIVE_INFINITY;
        fields[link + HIGH] = NONE;
        upset.add(Double.doubleToRawLongBits(estimate), item);
    }

    private boolean isQueued(int link) {
        return fields[link + LOW] == Double.NEGATIVE_INFINITY;
    }

    private void empty(int link) {
        fields[link + SLACK] = fields[link + CAPACITY];
        fields[link + LEVEL] = NONE;
        fields[link + LOAD] = 0;
        if (!isQueued(link)) {
            fields[link + LOW] = -ROUNDING * fields[link + CAPACITY];
            fields[link + HIGH] = NONE;
        }
    }
}
