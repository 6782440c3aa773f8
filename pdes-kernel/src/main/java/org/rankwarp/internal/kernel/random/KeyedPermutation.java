package org.rankwarp.internal.kernel.random;

/** A random permutation of {@code [0, size)} and its inverse, computed from a key without a table. */
public final class KeyedPermutation {
    private static final int ROUNDS = 6;

    private KeyedPermutation() {}

    /** Where {@code index} goes. */
    public static int apply(long key, int size, int index) {
        int halfBits = halfBits(size);
        long mask = (1L << halfBits) - 1;
        long value = index;
        // A Feistel network permutes a power of four; walking its cycle restricts it to the size.
        do {
            long left = value >>> halfBits;
            long right = value & mask;
            for (int round = 0; round < ROUNDS; round++) {
                long next = (left + scramble(key, round, right)) & mask;
                left = right;
                right = next;
            }
            value = left << halfBits | right;
        } while (value >= size);
        return (int) value;
    }

    /** The index that goes to {@code image}. */
    public static int invert(long key, int size, int image) {
        int halfBits = halfBits(size);
        long mask = (1L << halfBits) - 1;
        long value = image;
        do {
            long left = value >>> halfBits;
            long right = value & mask;
            for (int round = ROUNDS - 1; round >= 0; round--) {
                long previous = (right - scramble(key, round, left)) & mask;
                right = left;
                left = previous;
            }
            value = left << halfBits | right;
        } while (value >= size);
        return (int) value;
    }

    /** At least three, since narrower halves reach the permutations of a tiny set unevenly. */
    private static int halfBits(int size) {
        return Math.max(3, (Integer.SIZE - Integer.numberOfLeadingZeros(size - 1) + 1) / 2);
    }

    private static long scramble(long key, int round, long half) {
        return CounterRandom.mix(key + (half << 3 | round) * 0x9E3779B97F4A7C15L);
    }
}
