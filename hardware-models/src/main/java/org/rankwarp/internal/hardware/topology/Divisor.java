package org.rankwarp.internal.hardware.topology;

/** Divides by a fixed positive number with one multiplication. Exact for every int that is not negative. */
public record Divisor(int value, long reciprocal) {
    public static Divisor of(int value) {
        return new Divisor(value, Long.divideUnsigned(1L << 63, value) + 1);
    }

    public int quotient(int dividend) {
        return (int) Math.unsignedMultiplyHigh(reciprocal, (long) dividend << 1);
    }

    public int remainder(int dividend) {
        return dividend - quotient(dividend) * value;
    }
}
