package org.rankwarp.internal.workloads.goal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers stored as their distance from the smallest, each in as many bits as the largest distance needs. */
final class PackedColumn {
    private static final int OBJECT_BYTES = 48;

    private final long base;
    private final int bits;
    private final long[] words;

    private PackedColumn(long base, int bits, long[] words) {
        this.base = base;
        this.bits = bits;
        this.words = words;
    }

    /** Packs the first {@code count} values, which lie less than 2^63 apart. */
    static PackedColumn of(long[] values, int count) {
        long smallest = count == 0 ? 0 : values[0];
        long largest = smallest;
        for (int i = 1; i < count; i++) {
            smallest = Math.min(smallest, values[i]);
            largest = Math.max(largest, values[i]);
        }
        int bits = bitsFor(largest - smallest);
        long[] words = newWords(count, bits);
        for (int i = 0; i < count; i++) {
            write(words, bits, i, values[i] - smallest);
        }
        return new PackedColumn(smallest, bits, words);
    }

    static int bitsFor(long largest) {
        return Long.SIZE - Long.numberOfLeadingZeros(largest);
    }

    /** With a spare word, so that reading and writing always touch two words and need no branch. */
    static long[] newWords(int count, int bits) {
        return new long[(int) ((long) count * bits / Long.SIZE) + 2];
    }

    static void write(long[] words, int bits, int index, long value) {
        long bit = (long) index * bits;
        int word = (int) (bit >>> 6);
        int shift = (int) bit & 63;
        words[word] |= value << shift;
        words[word + 1] |= value >>> 1 >>> (63 - shift);
    }

    static long read(long[] words, int bits, int index) {
        long bit = (long) index * bits;
        int word = (int) (bit >>> 6);
        int shift = (int) bit & 63;
        return ((words[word] >>> shift) | (words[word + 1] << 1 << (63 - shift))) & ((1L << bits) - 1);
    }

    long get(int index) {
        return base + read(words, bits, index);
    }

    long heldBytes() {
        return OBJECT_BYTES + (long) Long.BYTES * words.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedColumn that
                && base == that.base
                && bits == that.bits
                && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(words) + Long.hashCode(base * 64 + bits);
    }
}
