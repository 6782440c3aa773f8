package org.rankwarp.internal.kernels.sharing;

/** Weighted max-min fair sharing of links among flows with bounds. */
public interface FairShareSolver {
    /**
     * Sets the level of every flow of the problem. No link is overrun, and each flow is at its bound or crosses a link
     * that is full and on which no flow has a higher level, to within the tolerance.
     *
     * @param tolerance from 0 to below 1: a link counts as a bottleneck when its flows' levels differ by no more
     */
    void solve(SharingProblem problem, double tolerance);
}
