package org.rankwarp.internal.kernel.random;

/**
 * Exponentially distributed numbers with the same bits on every JVM. {@code Math.log} may differ between the
 * interpreter, the compiler and processors, and {@code StrictMath.log} costs as much as the rest of a PHOLD event. So
 * the logarithm is interpolated in a table, in fixed point.
 */
public final class Exponential {
    private static final int TABLE_BITS = 9;
    private static final int WITHIN_BITS = 23;
    private static final int FRACTION_BITS = 31;
    private static final double UNIT = 1.0 / (1L << FRACTION_BITS);
    private static final long LN_2 = Math.round(StrictMath.log(2) / UNIT);

    /** Minus the logarithm at the ends of equal intervals, from one half to one. */
    private static final int[] LOGARITHMS = logarithms();

    private Exponential() {}

    /** Maps 32 random bits to a number of mean 1, with an absolute error below 1e-6. */
    public static double ofBits(int bits) {
        // The uniform number is (2 * bits + 1) / 2^33, which is neither 0 nor 1.
        long uniform = (long) bits << Integer.SIZE | 1L << (Integer.SIZE - 1);
        int halvings = Long.numberOfLeadingZeros(uniform);
        int mantissa = (int) (uniform << halvings >>> (Integer.SIZE - 1));
        int interval = mantissa >>> WITHIN_BITS;
        long atStart = LOGARITHMS[interval];
        long drop = ((atStart - LOGARITHMS[interval + 1]) * (mantissa & ((1 << WITHIN_BITS) - 1))) >> WITHIN_BITS;
        return (halvings * LN_2 + atStart - drop) * UNIT;
    }

    private static int[] logarithms() {
        int[] table = new int[(1 << TABLE_BITS) + 1];
        for (int end = 0; end < table.length; end++) {
            table[end] = (int) Math.round(-StrictMath.log(0.5 + 0.5 * end / (1 << TABLE_BITS)) / UNIT);
        }
        return table;
    }
}
