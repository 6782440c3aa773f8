package org.rankwarp.internal.mpi.collective;

/** Arithmetic on the numbers of members, which never overflows. */
final class Members {
    private Members() {}

    /** The member that many places on, around the ring; the distance is at most the count. */
    static int after(int member, int distance, int count) {
        int wrapped = member - (count - distance);
        return wrapped >= 0 ? wrapped : member + distance;
    }

    /** The member that many places back, around the ring; the distance is at most the count. */
    static int before(int member, int distance, int count) {
        int back = member - distance;
        return back >= 0 ? back : back + count;
    }

    /** How many doublings take 1 to at least the count. */
    static int rounds(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }

    static boolean isPowerOfTwo(int count) {
        return Integer.bitCount(count) == 1;
    }

    /** How many numbers below the count have that bit set. */
    static long countWithBit(int count, int bit) {
        long half = 1L << bit;
        return count / (2 * half) * half + Math.max(0, count % (2 * half) - half);
    }
}
