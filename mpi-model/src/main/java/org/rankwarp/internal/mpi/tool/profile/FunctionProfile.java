package org.rankwarp.internal.mpi.tool.profile;

import java.math.BigInteger;

/**
 * One function's calls on all ranks. Sums over a million ranks can outgrow a long.
 *
 * @param ranks how many ranks called it; the spread is over these
 * @param latePeerPs the part of the time before the peers had begun their own calls
 * @param transferPs the rest of the time in calls that waited for a message or a collective
 */
public record FunctionProfile(
        String function,
        int ranks,
        long calls,
        BigInteger bytes,
        BigInteger timePs,
        BigInteger latePeerPs,
        BigInteger transferPs,
        long minPs,
        int minRank,
        long maxPs,
        int maxRank) {

    static FunctionProfile of(String function, int rank, Account account) {
        long latePs = account.latePs();
        return new FunctionProfile(
                function,
                1,
                account.calls,
                BigInteger.valueOf(account.bytes),
                BigInteger.valueOf(account.timePs),
                BigInteger.valueOf(latePs),
                BigInteger.valueOf(account.waitingPs - latePs),
                account.timePs,
                rank,
                account.timePs,
                rank);
    }

    public long meanPs() {
        return timePs.divide(BigInteger.valueOf(ranks)).longValueExact();
    }

    /** Of ranks with equal times, the lowest is named. */
    FunctionProfile plus(FunctionProfile other) {
        FunctionProfile least = minPs < other.minPs || (minPs == other.minPs && minRank < other.minRank) ? this : other;
        FunctionProfile most = maxPs > other.maxPs || (maxPs == other.maxPs && maxRank < other.maxRank) ? this : other;
        return new FunctionProfile(
                function,
                ranks + other.ranks,
                calls + other.calls,
                bytes.add(other.bytes),
                timePs.add(other.timePs),
                latePeerPs.add(other.latePeerPs),
                transferPs.add(other.transferPs),
                least.minPs,
                least.minRank,
                most.maxPs,
                most.maxRank);
    }
}
