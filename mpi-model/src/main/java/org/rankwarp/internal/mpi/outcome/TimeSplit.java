package org.rankwarp.internal.mpi.outcome;

/**
 * Where a rank's time went, or the mean over ranks. With several CPUs to a rank, compute and overhead are summed over
 * them, and waiting is what remains of the rank's time, if anything.
 */
public record TimeSplit(long computePs, long overheadPs, long waitingPs) {}
