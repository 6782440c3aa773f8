package org.rankwarp.internal.kernel.random;

/**
 * Exponentially distributed numbers with the same bits on every JVM. {@code Math.log} may differ between the
 * interpreter, the compiler and processors, and {@code StrictMath.log} costs as much as the rest of a PHOLD event.
 */
public final class Exponential {
    private static final int TABLE_BITS = 7;
    private static final int FRACTION_BITS = 52;
    private static final double LN_2 = StrictMath.log(2);

    /** For each interval of the mantissa: its centre's reciprocal, and its centre's logarithm. */
    private static final double[] CENTRES = centres();

    private Exponential() {}

    /** Maps 32 random bits to a number of mean 1, with an absolute error below 1e-10. */
    public static double ofBits(int bits) {
        // The uniform number is (2 * bits + 1) / 2^33, which is neither 0 nor 1.
        long odd = 2 * Integer.toUnsignedLong(bits) + 1;
        int zeros = Long.numberOfLeadingZeros(odd);
        int exponent = Integer.SIZE - 2 - zeros;
        long fraction = odd << zeros << 1 >>> (Long.SIZE - FRACTION_BITS);
        int interval = (int) (fraction >>> (FRACTION_BITS - TABLE_BITS));
        double mantissa = Double.longBitsToDouble(fraction | (long) Double.MAX_EXPONENT << FRACTION_BITS);
        double x = mantissa * CENTRES[2 * interval] - 1;
        double series = x + x * x * (x * (1.0 / 3) - 1.0 / 2);
        return Math.abs(exponent * LN_2 + CENTRES[2 * interval + 1] + series);
    }

    private static double[] centres() {
        double[] table = new double[2 << TABLE_BITS];
        for (int interval = 0; interval < 1 << TABLE_BITS; interval++) {
            double centre = 1 + (interval + 0.5) / (1 << TABLE_BITS);
            table[2 * interval] = 1 / centre;
            table[2 * interval + 1] = StrictMath.log(centre);
        }
        return table;
    }
}
