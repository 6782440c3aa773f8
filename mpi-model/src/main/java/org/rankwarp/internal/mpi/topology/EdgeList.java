package org.rankwarp.internal.mpi.topology;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** One rank's checked contribution to a distributed graph. Null weights stand for MPI_UNWEIGHTED. Immutable. */
public final class EdgeList {
    private final int[] sources;
    private final int[] destinations;
    private final int @Nullable [] weights;

    private EdgeList(int[] sources, int[] destinations, int @Nullable [] weights, int size) {
        this.sources = TopologyChecks.copyOfRanks(sources, sources.length, size);
        this.destinations = TopologyChecks.copyOfRanks(destinations, sources.length, size);
        this.weights = weights == null ? null : TopologyChecks.copyOfNonNegative(weights, sources.length, "weights");
    }

    /** The arguments of MPI_Dist_graph_create: each source has as many of the destinations as its degree says. */
    public static EdgeList of(int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights, int size) {
        long edgeCount = 0;
        for (int degree : TopologyChecks.copyOfNonNegative(degrees, sources.length, "degrees")) {
            edgeCount += degree;
        }
        if (edgeCount > destinations.length) {
            throw new MpiError(
                    ErrorClass.ARG,
                    "the degrees add up to " + edgeCount + ", but there are " + destinations.length + " destinations");
        }
        int[] sourceOfEdge = new int[(int) edgeCount];
        int edge = 0;
        for (int i = 0; i < sources.length; i++) {
            TopologyChecks.rank(sources[i], size);
            Arrays.fill(sourceOfEdge, edge, edge + degrees[i], sources[i]);
            edge += degrees[i];
        }
        return new EdgeList(sourceOfEdge, destinations, weights, size);
    }

    /** The first half of the arguments of MPI_Dist_graph_create_adjacent. */
    public static EdgeList into(int rank, int[] sources, int @Nullable [] weights, int size) {
        return new EdgeList(sources, repeated(rank, sources.length), weights, size);
    }

    /** The second half. */
    public static EdgeList outOf(int rank, int[] destinations, int @Nullable [] weights, int size) {
        return new EdgeList(repeated(rank, destinations.length), destinations, weights, size);
    }

    public int count() {
        return sources.length;
    }

    public boolean isWeighted() {
        return weights != null;
    }

    int source(int edge) {
        return sources[edge];
    }

    int destination(int edge) {
        return destinations[edge];
    }

    int weight(int edge) {
        return weights == null ? 1 : weights[edge];
    }

    private static int[] repeated(int rank, int count) {
        int[] ranks = new int[count];
        Arrays.fill(ranks, rank);
        return ranks;
    }
}
