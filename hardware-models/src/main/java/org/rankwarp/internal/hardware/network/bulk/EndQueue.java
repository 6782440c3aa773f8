package org.rankwarp.internal.hardware.network.bulk;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;

/** Transfers by the time of their end: a heap of four children to a node, which share a cache line. */
final class EndQueue {
    private static final int CHILDREN = 4;

    private long[] endsPs = new long[16];
    private int[] transfers = new int[16];
    private int size;

    void clear() {
        size = 0;
    }

    long earliestPs() {
        return size == 0 ? Time.NEVER : endsPs[0];
    }

    void add(long endPs, int transfer) {
        if (size == endsPs.length) {
            endsPs = Arrays.copyOf(endsPs, 2 * size);
            transfers = Arrays.copyOf(transfers, 2 * size);
        }
        int hole = size++;
        while (hole > 0 && endsPs[(hole - 1) / CHILDREN] > endPs) {
            hole = pull((hole - 1) / CHILDREN, hole);
        }
        endsPs[hole] = endPs;
        transfers[hole] = transfer;
    }

    int takeEarliest() {
        int earliest = transfers[0];
        long lastPs = endsPs[--size];
        int hole = 0;
        for (long first = 1; first < size; first = (long) CHILDREN * hole + 1) {
            int least = (int) first;
            for (int child = least + 1; child < Math.min(size, first + CHILDREN); child++) {
                least = endsPs[child] < endsPs[least] ? child : least;
            }
            if (endsPs[least] >= lastPs) {
                break;
            }
            hole = pull(least, hole);
        }
        pull(size, hole);
        return earliest;
    }

    /** Moves an entry into the hole, and returns the new hole. */
    private int pull(int from, int hole) {
        endsPs[hole] = endsPs[from];
        transfers[hole] = transfers[from];
        return from;
    }
}
