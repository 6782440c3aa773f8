package org.rankwarp.internal.mpi.topology;

import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** A directed graph put together from every rank's edges. Neighbours are in the order in which they were given. */
public final class DistributedGraph implements ProcessTopology {
    private final Adjacency incoming;
    private final Adjacency outgoing;
    private final boolean weighted;

    private DistributedGraph(List<EdgeList> into, List<EdgeList> outOf) {
        boolean anyWeighted = false;
        boolean anyUnweighted = false;
        boolean anyWeightArray = false;
        for (List<EdgeList> lists : List.of(into, outOf)) {
            for (EdgeList edges : lists) {
                anyWeightArray |= edges.isWeighted();
                anyWeighted |= edges.count() > 0 && edges.isWeighted();
                anyUnweighted |= edges.count() > 0 && !edges.isWeighted();
            }
        }
        if (anyWeighted && anyUnweighted) {
            throw new MpiError(ErrorClass.ARG, "some edges have weights and others have none");
        }
        weighted = anyWeightArray && !anyUnweighted;
        incoming = new Adjacency(into, true);
        outgoing = new Adjacency(outOf, false);
    }

    /** MPI_Dist_graph_create, from one list for each rank. */
    public static DistributedGraph of(List<EdgeList> edges) {
        return new DistributedGraph(edges, edges);
    }

    /** MPI_Dist_graph_create_adjacent, from two lists for each rank. Both ends must name each edge. */
    public static DistributedGraph ofAdjacent(List<EdgeList> into, List<EdgeList> outOf) {
        DistributedGraph graph = new DistributedGraph(into, outOf);
        Adjacency announced = new Adjacency(outOf, true);
        for (int rank = 0; rank < graph.size(); rank++) {
            int[] expected = graph.sources(rank);
            Arrays.sort(expected);
            int[] senders = announced.neighboursOf(rank);
            if (!Arrays.equals(expected, senders)) {
                throw new MpiError(
                        ErrorClass.TOPOLOGY,
                        "rank " + rank + " names the sources " + Arrays.toString(expected)
                                + ", but the ranks that name it as a destination are " + Arrays.toString(senders));
            }
        }
        return graph;
    }

    @Override
    public int size() {
        return incoming.starts.length - 1;
    }

    public boolean isWeighted() {
        return weighted;
    }

    @Override
    public int[] sources(int rank) {
        return incoming.neighboursOf(rank);
    }

    @Override
    public int[] destinations(int rank) {
        return outgoing.neighboursOf(rank);
    }

    /** All 1 in a graph without weights. */
    public int[] sourceWeights(int rank) {
        return incoming.row(incoming.weights, rank);
    }

    public int[] destinationWeights(int rank) {
        return outgoing.row(outgoing.weights, rank);
    }

    /** The edges in rows, by one of their ends. */
    private static final class Adjacency {
        final int[] starts;
        final int[] neighbours;
        final int[] weights;

        Adjacency(List<EdgeList> lists, boolean byDestination) {
            int size = lists.size();
            starts = new int[size + 1];
            for (EdgeList edges : lists) {
                for (int edge = 0; edge < edges.count(); edge++) {
                    starts[(byDestination ? edges.destination(edge) : edges.source(edge)) + 1]++;
                }
            }
            for (int rank = 0; rank < size; rank++) {
                starts[rank + 1] = Math.addExact(starts[rank + 1], starts[rank]);
            }
            neighbours = new int[starts[size]];
            weights = new int[starts[size]];
            int[] next = starts.clone();
            for (EdgeList edges : lists) {
                for (int edge = 0; edge < edges.count(); edge++) {
                    int slot = next[byDestination ? edges.destination(edge) : edges.source(edge)]++;
                    neighbours[slot] = byDestination ? edges.source(edge) : edges.destination(edge);
                    weights[slot] = edges.weight(edge);
                }
            }
        }

        int[] neighboursOf(int rank) {
            return row(neighbours, rank);
        }

        int[] row(int[] column, int rank) {
            TopologyChecks.rank(rank, starts.length - 1);
            return Arrays.copyOfRange(column, starts[rank], starts[rank + 1]);
        }
    }
}
