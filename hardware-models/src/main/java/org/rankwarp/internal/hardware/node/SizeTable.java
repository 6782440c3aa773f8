package org.rankwarp.internal.hardware.node;

import java.util.Arrays;

/** A time that depends on a message's size, in steps. */
public final class SizeTable {
    private final long[] fromBytes;
    private final long[] timesPs;

    /** Row i holds from {@code fromBytes[i]}, which ascend, up to the next row. The first also holds below its size. */
    public SizeTable(long[] fromBytes, long[] timesPs) {
        this.fromBytes = fromBytes.clone();
        this.timesPs = timesPs.clone();
    }

    public static SizeTable constant(long timePs) {
        return new SizeTable(new long[] {0}, new long[] {timePs});
    }

    public long timePs(long sizeBytes) {
        int row = timesPs.length - 1;
        while (row > 0 && fromBytes[row] > sizeBytes) {
            row--;
        }
        return timesPs[row];
    }

    public long leastPs() {
        return Arrays.stream(timesPs).min().orElseThrow();
    }
}
