package org.rankwarp.internal.hardware.network.sharing;

import org.rankwarp.internal.kernel.random.CounterRandom;

/** Finds a bundle by its key: open addressing with linear probing, and nothing allocated but to grow. */
final class BundleIndex {
    static final int ABSENT = -1;

    /** Per slot: the key, and the bundle plus one, so that 0 is empty. Both lie in one cache line. */
    private long[] slots = new long[64];

    private int count;

    int get(long key) {
        return (int) slots[find(key) + 1] - 1;
    }

    void put(long key, int bundle) {
        if (++count > slots.length / 4) {
            grow();
        }
        int slot = find(key);
        slots[slot] = key;
        slots[slot + 1] = bundle + 1L;
    }

    /** Later keys of the same probe sequence move up into the hole, so no tombstones pile up. */
    void remove(long key) {
        int mask = slots.length - 1;
        int hole = find(key);
        for (int slot = (hole + 2) & mask; slots[slot + 1] != 0; slot = (slot + 2) & mask) {
            if (((slot - home(slots[slot])) & mask) >= ((slot - hole) & mask)) {
                slots[hole] = slots[slot];
                slots[hole + 1] = slots[slot + 1];
                hole = slot;
            }
        }
        slots[hole + 1] = 0;
        count--;
    }

    private int home(long key) {
        return (int) CounterRandom.mix(key) & (slots.length - 2);
    }

    private int find(long key) {
        int slot = home(key);
        while (slots[slot + 1] != 0 && slots[slot] != key) {
            slot = (slot + 2) & (slots.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != 0) {
                int slot = find(old[from]);
                slots[slot] = old[from];
                slots[slot + 1] = old[from + 1];
            }
        }
    }
}
