package org.rankwarp.internal.workloads.trace;

import org.rankwarp.internal.mpi.collective.PairSizes;

/** The sizes of an alltoallv as one rank's line gives them, which is all that the rank's own steps ask for. */
final class OwnPairs implements PairSizes {
    private final CollectiveLine line;
    private final int rankCount;
    private final long largestBytes;
    private final long nonEmptyCount;
    private int rank;

    OwnPairs(CollectiveLine line, int rankCount, long largestBytes, long nonEmptyCount) {
        this.line = line;
        this.rankCount = rankCount;
        this.largestBytes = largestBytes;
        this.nonEmptyCount = nonEmptyCount;
    }

    /** Says whose line the view shows. */
    void belongTo(int owner) {
        rank = owner;
    }

    @Override
    public int memberCount() {
        return rankCount;
    }

    @Override
    public long bytes(int source, int destination) {
        return source == rank ? line.sendBytes(destination) : line.capacityBytes(source);
    }

    @Override
    public long largestBytes() {
        return largestBytes;
    }

    @Override
    public long nonEmptyCount() {
        return nonEmptyCount;
    }
}
