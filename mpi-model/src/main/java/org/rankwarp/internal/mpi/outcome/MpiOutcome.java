package org.rankwarp.internal.mpi.outcome;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the ranks did, once the engine has stopped.
 *
 * @param digest combines a hash per rank of every operation's completion
 * @param slowestRank the lowest rank that ends at {@code endTimePs}
 * @param unfinishedRanks ranks with operations left; if the engine ran out of events, they are deadlocked
 * @param blocked who waits for whom, grouped into at most a dozen lines for people, and where a few of them stand
 * @param unreceivedMessages messages that arrived and matched no receive
 * @param unreceived those messages, grouped likewise
 */
public record MpiOutcome(
        long endTimePs,
        long messages,
        long bytes,
        long digest,
        TimeSplit meanSplit,
        int slowestRank,
        TimeSplit slowestSplit,
        int unfinishedRanks,
        List<String> blocked,
        long unreceivedMessages,
        List<String> unreceived,
        @Nullable Abort abort) {}
