package org.rankwarp.internal.mpi.datatype;

/**
 * A polynomial hash of a sequence of basic types, modulo the prime 2^61 - 1. It depends on the sequence alone, not on
 * the constructors that built it, and a repetition takes logarithmic time.
 *
 * @param power the polynomial's base to the length of the sequence
 */
record Fingerprint(long hash, long power) {
    static final Fingerprint EMPTY = new Fingerprint(0, 1);

    private static final long PRIME = (1L << 61) - 1;
    private static final long BASE = 0x13c6ef372fe94f83L;

    @SuppressWarnings("EnumOrdinal") // Any distinct numbers will do.
    static Fingerprint of(Predefined element) {
        return new Fingerprint(element.underlying().ordinal() + 1L, BASE);
    }

    Fingerprint then(Fingerprint next) {
        return new Fingerprint(reduce(hash + multiply(power, next.hash)), multiply(power, next.power));
    }

    Fingerprint repeated(long count) {
        Fingerprint result = EMPTY;
        Fingerprint doubled = this;
        for (long left = count; left != 0; left >>>= 1) {
            if ((left & 1) != 0) {
                result = result.then(doubled);
            }
            doubled = doubled.then(doubled);
        }
        return result;
    }

    private static long multiply(long a, long b) {
        long low = a * b;
        return reduce((low & PRIME) + ((Math.multiplyHigh(a, b) << 3) | (low >>> 61)));
    }

    private static long reduce(long value) {
        return value >= PRIME ? value - PRIME : value;
    }
}
