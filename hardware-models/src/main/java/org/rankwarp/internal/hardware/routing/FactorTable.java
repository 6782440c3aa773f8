package org.rankwarp.internal.hardware.routing;

/** A factor that depends on a transfer's size: that of the last row whose threshold is below the size, or else 1. */
public final class FactorTable {
    public static final FactorTable ONE = new FactorTable(new long[0], new double[0]);

    private final long[] aboveBytes;
    private final double[] factors;

    /** The thresholds ascend, and the factors are not negative. */
    public FactorTable(long[] aboveBytes, double[] factors) {
        this.aboveBytes = aboveBytes.clone();
        this.factors = factors.clone();
    }

    public double at(long sizeBytes) {
        for (int row = factors.length - 1; row >= 0; row--) {
            if (aboveBytes[row] < sizeBytes) {
                return factors[row];
            }
        }
        return 1;
    }

    /** The least factor for any size from {@code fromBytes} on. */
    public double leastFrom(long fromBytes) {
        double least = at(fromBytes);
        for (int row = 0; row < factors.length; row++) {
            least = aboveBytes[row] >= fromBytes ? Math.min(least, factors[row]) : least;
        }
        return least;
    }
}
