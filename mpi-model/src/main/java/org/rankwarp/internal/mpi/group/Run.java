package org.rankwarp.internal.mpi.group;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An arithmetic progression of at least one number. The stride is not 0, and is 1 for a single number. */
record Run(int first, int stride, int count) {
    int at(int index) {
        return first + index * stride;
    }

    int last() {
        return at(count - 1);
    }

    /** The number's index, or -1. */
    int indexOf(int number) {
        long distance = (long) number - first;
        long index = stride == 1 ? distance : distance / stride;
        return index >= 0 && index < count && index * stride == distance ? (int) index : -1;
    }

    /** The ascending indices at which this run holds a number of the other, or null if it holds none. */
    @Nullable
    Run indicesSharedWith(Run other) {
        long low = Math.min(other.first, other.last()) - (long) first;
        long high = Math.max(other.first, other.last()) - (long) first;
        long from = Math.max(0, Math.ceilDiv(stride > 0 ? low : high, stride));
        long to = Math.min(count - 1, Math.floorDiv(stride > 0 ? high : low, stride));
        if (from > to) {
            return null;
        }
        // Solves index * stride = low, modulo the other's stride.
        long modulus = Math.abs((long) other.stride);
        long divisor = greatestCommonDivisor(Math.abs((long) stride), modulus);
        if (low % divisor != 0) {
            return null;
        }
        long period = modulus / divisor;
        long solution = period == 1 ? 0 : Math.floorMod(low / divisor, period) * inverse(stride / divisor, period);
        long start = from + Math.floorMod(solution - from, period);
        if (start > to) {
            return null;
        }
        int shared = (int) ((to - start) / period + 1);
        return new Run((int) start, shared == 1 ? 1 : (int) period, shared);
    }

    private static long inverse(long value, long modulus) {
        return BigInteger.valueOf(value).modInverse(BigInteger.valueOf(modulus)).longValue();
    }

    private static long greatestCommonDivisor(long a, long b) {
        return b == 0 ? a : greatestCommonDivisor(b, a % b);
    }
}
