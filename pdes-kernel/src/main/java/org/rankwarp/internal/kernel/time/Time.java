package org.rankwarp.internal.kernel.time;

/** Arithmetic on simulated time, which is a {@code long} of picoseconds. Overflow is an error. */
public final class Time {
    /** Later than every event. */
    public static final long NEVER = Long.MAX_VALUE;

    public static final long PS_PER_NS = 1_000;
    public static final long PS_PER_S = 1_000_000_000_000L;

    private Time() {}

    /** The sum of two times that are not negative. */
    public static long plus(long aPs, long bPs) {
        long sumPs = aPs + bPs;
        if (sumPs + 1 <= 0) {
            throw LimitException.ofTime();
        }
        return sumPs;
    }

    /** The sum, or {@link #NEVER} if it is beyond the clock's range. For bounds, never for events. */
    public static long plusOrNever(long aPs, long bPs) {
        long sumPs = aPs + bPs;
        return sumPs < 0 ? NEVER : sumPs;
    }

    /** The nearest whole picosecond. */
    public static long round(double ps) {
        if (!(ps < NEVER)) {
            throw LimitException.ofTime();
        }
        return (long) Math.rint(ps);
    }
}
