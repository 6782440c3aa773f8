package org.rankwarp.internal.hardware.network;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;

/** Numbered items by time: a heap of four children to a node, which share a cache line. */
public final class TimeHeap {
    private static final int CHILDREN = 4;

    private long[] timesPs = new long[16];
    private int[] items = new int[16];
    private int size;

    public void clear() {
        size = 0;
    }

    public long earliestPs() {
        return size == 0 ? Time.NEVER : timesPs[0];
    }

    public void add(long timePs, int item) {
        if (size == timesPs.length) {
            timesPs = Arrays.copyOf(timesPs, 2 * size);
            items = Arrays.copyOf(items, 2 * size);
        }
        int hole = size++;
        while (hole > 0 && timesPs[(hole - 1) / CHILDREN] > timePs) {
            hole = pull((hole - 1) / CHILDREN, hole);
        }
        timesPs[hole] = timePs;
        items[hole] = item;
    }

    public int takeEarliest() {
        int earliest = items[0];
        long lastPs = timesPs[--size];
        int hole = 0;
        for (long first = 1; first < size; first = (long) CHILDREN * hole + 1) {
            int least = (int) first;
            for (int child = least + 1; child < Math.min(size, first + CHILDREN); child++) {
                least = timesPs[child] < timesPs[least] ? child : least;
            }
            if (timesPs[least] >= lastPs) {
                break;
            }
            hole = pull(least, hole);
        }
        pull(size, hole);
        return earliest;
    }

    public int size() {
        return size;
    }

    /** Adding the entries to an empty heap in the order of these indexes gives one that breaks ties alike. */
    public int itemAt(int index) {
        return items[index];
    }

    /** Moves an entry into the hole, and returns the new hole. */
    private int pull(int from, int hole) {
        timesPs[hole] = timesPs[from];
        items[hole] = items[from];
        return from;
    }
}
