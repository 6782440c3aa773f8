package org.rankwarp.internal.kernel.log;

import org.rankwarp.internal.kernel.random.CounterRandom;

/** A hash of a set of events: the sum of each one's, so that their order does not matter. */
public final class EventHash {
    static final int MOST_FIELDS = 9;

    private static final long[] FACTORS = new long[MOST_FIELDS];

    static {
        for (int field = 0; field < MOST_FIELDS; field++) {
            FACTORS[field] = CounterRandom.bits(0, field + 1) | 1;
        }
    }

    private EventHash() {}

    public static long of(long[] fields) {
        long sum = 0;
        for (int field = 0; field < fields.length; field++) {
            sum += term(field, fields[field]);
        }
        return ofSum(sum);
    }

    /** Linear, so that an event's sum follows from another's and the few fields in which they differ. */
    static long term(int field, long value) {
        return value * FACTORS[field];
    }

    static long ofSum(long sum) {
        return CounterRandom.mix(sum + 1);
    }
}
