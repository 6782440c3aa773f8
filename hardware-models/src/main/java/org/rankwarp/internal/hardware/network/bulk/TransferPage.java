package org.rankwarp.internal.hardware.network.bulk;

import org.rankwarp.internal.hardware.network.sharing.Bundles;
import org.rankwarp.internal.kernel.time.Time;

/** A fixed run of transfers, column by column. A page is also the unit of work when threads re-time them all. */
final class TransferPage {
    static final int BITS = 12;
    static final int SIZE = 1 << BITS;
    static final int VACANT = -1;
    static final int CARGO_WORDS = 3;

    final int[] bundles = new int[SIZE];
    final long[] endsPs = new long[SIZE];
    final double[] ratesBytesPerPs = new double[SIZE];
    final long[] sizesBytes = new long[SIZE];
    final long[] cargo = new long[CARGO_WORDS * SIZE];

    /** After {@link #retime}: the earliest end in the page. */
    long earliestEndPs;

    /** After {@link #retime}: the sum of its transfers' paces. */
    double pace;

    /** Sets the rate at which that many bytes drain from now. */
    void drain(int entry, long nowPs, double bytes, double rateBytesPerPs) {
        ratesBytesPerPs[entry] = rateBytesPerPs;
        endsPs[entry] = Time.plus(nowPs, Math.max(1, Time.round(bytes / rateBytesPerPs)));
    }

    /** The share of its whole duration, latency included, that a transfer covers in a picosecond. */
    double paceOf(int entry, Bundles routes) {
        double rate = ratesBytesPerPs[entry];
        return rate / (routes.latencyPs(bundles[entry]) * rate + Math.max(1, sizesBytes[entry]));
    }

    /** Moves the first {@code count} entries to their solved rates. */
    void retime(int count, long nowPs, Bundles routes, IntegerLoads loads) {
        long earliestPs = Time.NEVER;
        double sum = 0;
        for (int entry = 0; entry < count; entry++) {
            if (bundles[entry] == VACANT) {
                continue;
            }
            double rate = loads.solvedRateBytesPerPs(bundles[entry]);
            if (rate != ratesBytesPerPs[entry]) {
                drain(entry, nowPs, (endsPs[entry] - nowPs) * ratesBytesPerPs[entry], rate);
            }
            earliestPs = Math.min(earliestPs, endsPs[entry]);
            sum += paceOf(entry, routes);
        }
        earliestEndPs = earliestPs;
        pace = sum;
    }

    void copy(int entry, TransferPage to, int toEntry) {
        to.bundles[toEntry] = bundles[entry];
        to.endsPs[toEntry] = endsPs[entry];
        to.ratesBytesPerPs[toEntry] = ratesBytesPerPs[entry];
        to.sizesBytes[toEntry] = sizesBytes[entry];
        System.arraycopy(cargo, CARGO_WORDS * entry, to.cargo, CARGO_WORDS * toEntry, CARGO_WORDS);
    }
}
