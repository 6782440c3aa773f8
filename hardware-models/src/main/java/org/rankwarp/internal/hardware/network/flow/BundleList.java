package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;

/** A stack of bundles' numbers. */
final class BundleList {
    private int[] bundles = new int[16];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void add(int bundle) {
        if (size == bundles.length) {
            bundles = Arrays.copyOf(bundles, 2 * size);
        }
        bundles[size++] = bundle;
    }

    int removeLast() {
        return bundles[--size];
    }
}
