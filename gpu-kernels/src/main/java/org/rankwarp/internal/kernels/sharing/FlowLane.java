package org.rankwarp.internal.kernels.sharing;

/** One thread's share of the unfixed flows in a {@link RoundSolver}: the part that a back end tunes. */
public interface FlowLane {
    void clear();

    void add(SharingProblem problem, int flow);

    /**
     * Each flow takes the least of its bound and the offers on its route, the earliest on a tie, and blocks the links
     * whose offers exceed that by more than the slack. Threads block links at the same time, which is safe because
     * they all write the same value.
     */
    void takeOffers(SharingProblem problem, int[] offers, int slack);

    /** Fixes and drops the flows that took their bound or an unblocked link's offer. Returns how many remain. */
    int fixFlows(int[] offers, LinkLedger ledger);
}
