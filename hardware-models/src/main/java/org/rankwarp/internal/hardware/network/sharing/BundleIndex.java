package org.rankwarp.internal.hardware.network.sharing;

import java.util.Arrays;

/** Finds a bundle by its key. Those of one bucket are chained by their numbers, so nothing is allocated but to grow. */
final class BundleIndex {
    static final int ABSENT = -1;

    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final int FIRST_BITS = 4;
    private static final int MOST_BITS = 30;

    /** Chains hold bundles plus one, so that 0 ends them. */
    private int[] buckets = new int[1 << FIRST_BITS];

    private int bits = FIRST_BITS;

    /** By bundle plus one. */
    private long[] keys = new long[1 << FIRST_BITS];

    private int[] nexts = new int[1 << FIRST_BITS];
    private int count;

    long keyOf(int bundle) {
        return keys[bundle + 1];
    }

    int get(long key) {
        int entry = buckets[bucketOf(key)];
        while (entry != 0 && keys[entry] != key) {
            entry = nexts[entry];
        }
        return entry - 1;
    }

    void put(long key, int bundle) {
        if (++count > buckets.length >> 2 || bundle + 1 >= keys.length) {
            grow(bundle + 1);
        }
        keys[bundle + 1] = key;
        link(bundle + 1);
    }

    void remove(int bundle) {
        int entry = bundle + 1;
        int bucket = bucketOf(keys[entry]);
        int before = buckets[bucket];
        if (before == entry) {
            buckets[bucket] = nexts[entry];
        } else {
            while (nexts[before] != entry) {
                before = nexts[before];
            }
            nexts[before] = nexts[entry];
        }
        count--;
    }

    private int bucketOf(long key) {
        return (int) (((key ^ key >>> Integer.SIZE) * SPREAD) >>> (Long.SIZE - bits));
    }

    private void link(int entry) {
        int bucket = bucketOf(keys[entry]);
        nexts[entry] = buckets[bucket];
        buckets[bucket] = entry;
    }

    private void grow(int newEntry) {
        if (newEntry >= keys.length) {
            keys = Arrays.copyOf(keys, newEntry + newEntry / 2);
            nexts = Arrays.copyOf(nexts, keys.length);
        }
        if (count > buckets.length >> 2 && bits < MOST_BITS) {
            int[] old = buckets;
            buckets = new int[1 << ++bits];
            for (int first : old) {
                for (int entry = first, next; entry != 0; entry = next) {
                    next = nexts[entry];
                    link(entry);
                }
            }
        }
    }
}
