package org.rankwarp.internal.mpi.topology;

import java.util.Arrays;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;

/** The topology of MPI_Graph_create, which every rank knows whole. Loops and repeated edges are allowed. */
public final class Graph implements ProcessTopology {
    private final int[] index;
    private final int[] edges;

    private Graph(int[] index, int[] edges) {
        this.index = index;
        this.edges = edges;
    }

    /** {@code index[i]} counts the edges of nodes 0 to i. The arrays are not kept. */
    public static Graph of(int[] index, int[] edges, int communicatorSize) {
        if (index.length > communicatorSize) {
            throw new MpiError(
                    ErrorClass.ARG, "a graph of " + index.length + " nodes on " + communicatorSize + " ranks");
        }
        int edgeCount = 0;
        for (int node = 0; node < index.length; node++) {
            if (index[node] < edgeCount) {
                throw new MpiError(
                        ErrorClass.ARG, "index[" + node + "] is " + index[node] + ", which is below " + edgeCount);
            }
            edgeCount = index[node];
        }
        return new Graph(index.clone(), TopologyChecks.copyOfRanks(edges, edgeCount, index.length));
    }

    @Override
    public int size() {
        return index.length;
    }

    public int edgeCount() {
        return edges.length;
    }

    public int[] index() {
        return index.clone();
    }

    public int[] edges() {
        return edges.clone();
    }

    /** MPI_Graph_map: ranks keep their order, and those that the graph leaves out get {@link Group#UNDEFINED}. */
    public int map(int communicatorRank) {
        return communicatorRank < size() ? communicatorRank : Group.UNDEFINED;
    }

    public int[] neighbours(int rank) {
        TopologyChecks.rank(rank, size());
        return Arrays.copyOfRange(edges, rank == 0 ? 0 : index[rank - 1], index[rank]);
    }

    @Override
    public int[] sources(int rank) {
        return neighbours(rank);
    }

    @Override
    public int[] destinations(int rank) {
        return neighbours(rank);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Graph graph && Arrays.equals(index, graph.index) && Arrays.equals(edges, graph.edges);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(index) + Arrays.hashCode(edges);
    }
}
