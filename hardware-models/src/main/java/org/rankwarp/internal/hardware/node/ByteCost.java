package org.rankwarp.internal.hardware.node;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.time.LimitException;
import org.rankwarp.internal.kernel.time.Time;

/**
 * Time per byte as an exact fraction, so that products are rounded once, down to the picosecond.
 *
 * @param steps if not null, it gives the times in place of the fraction
 */
public record ByteCost(
        long numeratorPs, long denominatorBytes, @Nullable CostSteps steps) {
    public static final ByteCost FREE = new ByteCost(0, 1, null);

    private static final int FINEST_DECIMAL_PLACES = 18;

    /** From picoseconds per byte, which must be below 2^63. */
    public static ByteCost ofPsPerByte(BigDecimal ps) {
        int integerDigits = Math.max(0, ps.precision() - ps.scale());
        int places = Math.clamp(ps.scale(), 0, Math.max(0, FINEST_DECIMAL_PLACES - integerDigits));
        return reduced(
                ps.setScale(places, RoundingMode.FLOOR).unscaledValue().longValueExact(),
                BigInteger.TEN.pow(places).longValueExact());
    }

    /** From a bandwidth, which is taken to the nearest byte per second. An infinite one is free. */
    public static ByteCost ofBandwidth(double bytesPerS) {
        return Double.isInfinite(bytesPerS) ? FREE : reduced(Time.PS_PER_S, Math.max(1, Math.round(bytesPerS)));
    }

    public static ByteCost of(CostSteps steps) {
        return new ByteCost(0, 1, steps);
    }

    private static ByteCost reduced(long numeratorPs, long denominatorBytes) {
        long divisor = BigInteger.valueOf(numeratorPs)
                .gcd(BigInteger.valueOf(denominatorBytes))
                .longValue();
        return new ByteCost(numeratorPs / divisor, denominatorBytes / divisor, null);
    }

    public boolean isFree() {
        return numeratorPs == 0 && steps == null;
    }

    /** The time of that many bytes. LogGOPS asks for -1 of them. */
    public long timePs(long bytes) {
        if (steps != null) {
            return steps.timePs(bytes);
        }
        long product = bytes * numeratorPs;
        if (Math.multiplyHigh(bytes, numeratorPs) != product >> 63) {
            return wideTimePs(bytes);
        }
        return denominatorBytes == 1 ? product : Math.floorDiv(product, denominatorBytes);
    }

    private long wideTimePs(long bytes) {
        BigInteger ps = BigInteger.valueOf(bytes)
                .multiply(BigInteger.valueOf(numeratorPs))
                .divide(BigInteger.valueOf(denominatorBytes));
        if (ps.bitLength() >= Long.SIZE) {
            throw LimitException.ofTime();
        }
        return ps.longValue();
    }
}
