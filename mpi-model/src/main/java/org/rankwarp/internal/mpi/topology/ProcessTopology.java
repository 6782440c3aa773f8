package org.rankwarp.internal.mpi.topology;

/** A communicator's virtual topology. Immutable, and shared by its ranks. Arrays that it returns are the caller's. */
public sealed interface ProcessTopology permits Cartesian, Graph, DistributedGraph {
    /** How many ranks it holds. */
    int size();

    /** Whom a neighbourhood collective receives from, block by block. A grid's list may hold MPI_PROC_NULL. */
    int[] sources(int rank);

    /** Whom a neighbourhood collective sends to, block by block. */
    int[] destinations(int rank);

    /**
     * For each of the rank's receive blocks, the send block of its source that fills it, or -1 if there is none.
     * Several edges between two ranks pair up in order.
     */
    default int[] sendBlocksFor(int rank) {
        int[] sources = sources(rank);
        int[] blocks = new int[sources.length];
        for (int block = 0; block < sources.length; block++) {
            int earlier = block - 1;
            while (earlier >= 0 && sources[earlier] != sources[block]) {
                earlier--;
            }
            if (earlier >= 0 && blocks[earlier] < 0) {
                blocks[block] = -1;
            } else {
                blocks[block] = indexOf(rank, destinations(sources[block]), earlier < 0 ? 0 : blocks[earlier] + 1);
            }
        }
        return blocks;
    }

    private static int indexOf(int rank, int[] ranks, int from) {
        for (int index = from; index < ranks.length; index++) {
            if (ranks[index] == rank) {
                return index;
            }
        }
        return -1;
    }
}
