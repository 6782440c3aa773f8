package org.rankwarp.internal.mpi.collective;

/** The sizes of the blocks of an alltoallv. A member's block for itself is no message, and is never asked for. */
public interface PairSizes {
    int memberCount();

    long bytes(int source, int destination);

    long largestBytes();

    /** How many ordered pairs of different members have at least one byte. */
    long nonEmptyCount();
}
