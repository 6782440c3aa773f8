package org.rankwarp.internal.workloads.goal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Treats eight bytes of text as one long, the first in the lowest bits, to test them all without a branch. */
final class EightBytes {
    static final long ONES = 0x0101_0101_0101_0101L;
    static final long LOWER_CASE_BITS = 0x20 * ONES;

    private static final long HIGH_BITS = ONES << 7;
    private static final VarHandle VIEW = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private EightBytes() {}

    static long at(byte[] text, int index) {
        return (long) VIEW.get(text, index);
    }

    /** How many of the first bytes are letters, digits or underscores. */
    static int wordLength(long bytes) {
        long ascii = bytes & ~HIGH_BITS;
        long inWord = within(ascii | LOWER_CASE_BITS, 'a', 'z') | within(ascii, '0', '9') | within(ascii, '_', '_');
        return Long.numberOfTrailingZeros((~inWord | bytes) & HIGH_BITS) >>> 3;
    }

    /** Keeps fewer than eight bytes and clears the rest. */
    static long first(long bytes, int count) {
        return bytes & ~(-1L << (Byte.SIZE * count));
    }

    /** Sets the high bit of each byte that is in the range; the other bits mean nothing. */
    private static long within(long ascii, int lowest, int highest) {
        return (ascii + (0x80 - lowest) * ONES) & ~(ascii + (0x7F - highest) * ONES);
    }
}
