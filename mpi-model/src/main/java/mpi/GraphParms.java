package mpi;

import org.rankwarp.internal.mpi.call.Topologies;

/** The arrays that a graph was made from. */
public final class GraphParms {
    private final Topologies.GraphSize size;
    private final Topologies.GraphEdges graph;

    GraphParms(Topologies.GraphSize size, Topologies.GraphEdges graph) {
        this.size = size;
        this.graph = graph;
    }

    public int getIndexCount() {
        return size.nodes();
    }

    public int getIndex(int node) {
        return graph.index()[node];
    }

    public int getEdgeCount() {
        return size.edges();
    }

    public int getEdge(int edge) {
        return graph.edges()[edge];
    }
}
