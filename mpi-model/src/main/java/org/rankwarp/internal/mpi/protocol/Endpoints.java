package org.rankwarp.internal.mpi.protocol;

import org.rankwarp.internal.hardware.placement.Placement;

/** The network endpoint of each rank. A table, since every message asks for two and the arithmetic is slower. */
public final class Endpoints {
    private final int nics;
    private final int[] ofRank;

    public Endpoints(Placement placement, int nics) {
        this.nics = nics;
        ofRank = new int[placement.rankCount()];
        for (int rank = 0; rank < ofRank.length; rank++) {
            ofRank[rank] = placement.nodeOf(placement.hostOf(rank)) * nics + placement.nicOf(rank, nics);
        }
    }

    /** The rank's own NIC or, for an operation that names NIC n, the nth after it on the node. */
    public int of(int rank, int nicOffset) {
        int own = ofRank[rank];
        return nicOffset == 0 ? own : own - own % nics + (own % nics + nicOffset) % nics;
    }
}
