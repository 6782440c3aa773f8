package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.LimitException;

/** Grows the exact network's arrays. */
final class Room {
    /** The longest array that every JVM allocates. */
    private static final int MOST_ELEMENTS = Integer.MAX_VALUE - 8;

    private Room() {}

    static int[] atLeast(int[] array, long length) {
        return length <= array.length ? array : Arrays.copyOf(array, ample(length));
    }

    /** Half as much again, as far as an array allows. */
    static int ample(long length) {
        if (length > MOST_ELEMENTS) {
            throw new LimitException("more transfers are under way at once than the network flow can hold");
        }
        return (int) Math.min(length + length / 2, MOST_ELEMENTS);
    }
}
