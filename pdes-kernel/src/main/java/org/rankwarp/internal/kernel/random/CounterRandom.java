package org.rankwarp.internal.kernel.random;

/** Random numbers as a function of (seed, stream, counter), so that no order of drawing can change them. */
public final class CounterRandom {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    private CounterRandom() {}

    /** A bijection that spreads every input bit over the output, with the constants of Stafford's variant 13. */
    public static long mix(long value) {
        long bits = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    /** 64 random bits. The stream is typically a rank or an LP. */
    public static long bits(long seed, long stream, long counter) {
        return mix(mix(mix(seed + GOLDEN_GAMMA) + stream * GOLDEN_GAMMA) + (counter + 1) * GOLDEN_GAMMA);
    }

    /** A cheaper form for a key that is random already, and a counter that is unique under it. */
    public static long bits(long key, long counter) {
        return mix(key + counter * GOLDEN_GAMMA);
    }

    /** Maps random bits to {@code [0, bound)}. */
    public static long below(long bits, long bound) {
        return Math.unsignedMultiplyHigh(bits, bound);
    }
}
