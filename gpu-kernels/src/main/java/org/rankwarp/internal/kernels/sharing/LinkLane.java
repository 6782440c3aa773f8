package org.rankwarp.internal.kernels.sharing;

import java.util.Arrays;

/** One thread's share of the links that still have unfixed flows. */
final class LinkLane {
    private int[] links = new int[16];

    /** Per entry: the unfixed load for which the link's offer was last worked out. */
    private long[] loads = new long[16];

    private int count;

    void clear() {
        count = 0;
    }

    void add(int link) {
        if (count == links.length) {
            links = Arrays.copyOf(links, 2 * count);
            loads = Arrays.copyOf(loads, 2 * count);
        }
        links[count] = link;
        loads[count++] = 0;
    }

    /** Each link offers what is left of it to its unfixed load, and is unblocked. Links without any are dropped. */
    void makeOffers(SharingProblem problem, LinkLedger[] ledgers, int ledgerCount, int[] offers) {
        int remaining = 0;
        for (int i = 0; i < count; i++) {
            int link = links[i];
            long load = problem.load(link);
            long left = problem.capacity(link);
            for (int lane = 0; lane < ledgerCount; lane++) {
                load -= ledgers[lane].loadFixed(link);
                left -= ledgers[lane].capacityTaken(link);
            }
            if (load == 0) {
                continue;
            }
            // A bottleneck keeps its offer, or its last flows would get all that the tolerance let the others leave.
            boolean wasBottleneck = loads[i] != 0 && (offers[link] & Offers.BLOCKED) == 0;
            if (load == loads[i] || wasBottleneck) {
                offers[link] &= ~Offers.BLOCKED;
            } else {
                long level = left / load;
                offers[link] = Offers.of(level);
                for (int lane = 0; lane < ledgerCount; lane++) {
                    ledgers[lane].setLevel(link, level);
                }
            }
            links[remaining] = link;
            loads[remaining++] = load;
        }
        count = remaining;
    }
}
