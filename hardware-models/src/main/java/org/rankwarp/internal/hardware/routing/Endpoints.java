package org.rankwarp.internal.hardware.routing;

import org.rankwarp.internal.hardware.topology.LinkSpec;
import org.rankwarp.internal.kernel.random.CounterRandom;

/** The NICs of a machine, and the random bits that belong to each pair of them. */
record Endpoints(int nodes, int nics, LinkSpec link, long seed) {
    private static final long ROUTING_STREAM = -0x726F757465L;
    private static final int DRAW_INTERMEDIATE = -1;

    Endpoints {
        seed = CounterRandom.bits(seed, ROUTING_STREAM, 0);
    }

    int count() {
        return nodes * nics;
    }

    /** The same in both directions, so that a reply retraces its request. */
    long pairBits(int source, int destination) {
        return CounterRandom.mix(seed + ((long) Math.min(source, destination) << 32 | Math.max(source, destination)));
    }

    /** A pair's random choice number {@code draw}, in {@code [0, bound)}. */
    static int pick(long pairBits, int draw, int bound) {
        return (int) CounterRandom.below(CounterRandom.mix(pairBits + draw), bound);
    }

    /** The pair's random intermediate in {@code [0, count)}, which is neither of the two different ends. */
    static int pickOther(long pairBits, int count, int oneEnd, int otherEnd) {
        int other = pick(pairBits, DRAW_INTERMEDIATE, count - 2);
        other += other >= Math.min(oneEnd, otherEnd) ? 1 : 0;
        return other + (other >= Math.max(oneEnd, otherEnd) ? 1 : 0);
    }

    String name(int endpoint) {
        return nics == 1 ? "node " + endpoint : "NIC " + endpoint % nics + " of node " + endpoint / nics;
    }
}
