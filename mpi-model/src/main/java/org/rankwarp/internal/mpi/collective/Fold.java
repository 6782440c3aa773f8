package org.rankwarp.internal.mpi.collective;

/**
 * Brings a member count down to a power of two, as MPICH does. The first members form pairs; one of each pair hands
 * its data to the other and sits out. Those that stay are the <em>core</em>, numbered in their order.
 */
final class Fold {
    private final int coreCount;
    private final int pairCount;
    private final int stayingParity;

    private Fold(int memberCount, int stayingParity) {
        this.coreCount = Integer.highestOneBit(memberCount);
        this.pairCount = memberCount - coreCount;
        this.stayingParity = stayingParity;
    }

    static Fold keepingOdd(int memberCount) {
        return new Fold(memberCount, 1);
    }

    static Fold keepingEven(int memberCount) {
        return new Fold(memberCount, 0);
    }

    int coreCount() {
        return coreCount;
    }

    int pairCount() {
        return pairCount;
    }

    /** The binary logarithm of the core's size. */
    int rounds() {
        return Integer.numberOfTrailingZeros(coreCount);
    }

    /** Whether the member is in a pair, whose other member is {@code member ^ 1}. */
    boolean isPaired(int member) {
        return member < 2 * pairCount;
    }

    boolean sitsOut(int member) {
        return isPaired(member) && (member & 1) != stayingParity;
    }

    /** The number in the core of the member, or of the one that stands for it. */
    int coreOf(int member) {
        return isPaired(member) ? member >> 1 : member - pairCount;
    }

    int memberOf(int core) {
        return core < pairCount ? 2 * core + stayingParity : core + pairCount;
    }

    /** The first member that a core number stands for; for the core's size, the member count. */
    int firstMemberOf(int core) {
        return core + Math.min(core, pairCount);
    }
}
