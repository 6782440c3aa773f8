package org.rankwarp.internal.hardware.simgrid;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.simgrid.zone.LinkQuality;
import org.rankwarp.internal.hardware.simgrid.zone.Trail;

/** Merges a route's links and those of its reverse into one weight a link. A buffer that one thread reuses. */
final class LinkLoads {
    /** SimGrid charges the reverse route a twentieth, for acknowledgements. */
    static final int REVERSE_WEIGHT = Route.FULL_WEIGHT / 20;

    private static final int SPREAD = 0x9E3779B9;

    private int[] links = new int[32];
    private int[] weights = new int[32];
    private LinkQuality[] qualities = new LinkQuality[32];

    /** Open addressing; a slot holds a link's place plus one. */
    private int[] slots = new int[128];

    private int[] usedSlots = new int[32];
    private int count;

    /** Empties the buffer, and makes room for that many links. */
    void clear(int capacity) {
        for (int index = 0; index < count; index++) {
            slots[usedSlots[index]] = 0;
        }
        count = 0;
        if (capacity > links.length) {
            int length = 2 * Integer.highestOneBit(capacity);
            links = new int[length];
            weights = new int[length];
            qualities = new LinkQuality[length];
            usedSlots = new int[length];
            slots = new int[4 * length];
        }
    }

    /** Weights add up on a shared link; on any other the largest counts. */
    void add(Trail trail, int weight) {
        int mask = slots.length - 1;
        for (int hop = 0; hop < trail.count(); hop++) {
            int link = trail.link(hop);
            int slot = (link * SPREAD) >>> Integer.numberOfLeadingZeros(mask);
            while (slots[slot] != 0 && links[slots[slot] - 1] != link) {
                slot = (slot + 1) & mask;
            }
            int index = slots[slot] - 1;
            if (index < 0) {
                links[count] = link;
                weights[count] = weight;
                qualities[count] = trail.quality(hop);
                usedSlots[count] = slot;
                slots[slot] = ++count;
            } else if (qualities[index].sharing() == LinkQuality.Sharing.SHARED) {
                weights[index] += weight;
            } else {
                weights[index] = Math.max(weights[index], weight);
            }
        }
    }

    int count() {
        return count;
    }

    int link(int index) {
        return links[index];
    }

    int weight(int index) {
        return weights[index];
    }

    LinkQuality quality(int index) {
        return qualities[index];
    }
}
