package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.topology.Cartesian;

/** Virtual topologies. No constructor reorders ranks, which the standard allows. Null weights are MPI_UNWEIGHTED. */
public interface Topologies {
    int GRAPH = 1;
    int CART = 2;
    int DIST_GRAPH = 3;

    /** {@code coords} are the caller's. */
    record Grid(int[] dims, boolean[] periods, int[] coords) {}

    record GraphSize(int nodes, int edges) {}

    record GraphEdges(int[] index, int[] edges) {}

    record Degrees(int in, int out, boolean weighted) {}

    record Neighbours(int[] sources, int[] sourceWeights, int[] destinations, int[] destinationWeights) {}

    /** A copy of {@code dims} whose zeros are filled in. */
    @MpiFunction("MPI_Dims_create")
    int[] createDims(int nodes, int[] dims);

    @MpiFunction("MPI_Topo_test")
    int kind(int comm);

    @MpiFunction("MPI_Cart_create")
    int createCart(int comm, int[] dims, boolean[] periods, boolean reorder);

    @MpiFunction("MPI_Cartdim_get")
    int dimensionCount(int comm);

    @MpiFunction("MPI_Cart_get")
    Grid grid(int comm);

    @MpiFunction("MPI_Cart_rank")
    int rankAt(int comm, int[] coords);

    @MpiFunction("MPI_Cart_coords")
    int[] coords(int comm, int member);

    @MpiFunction("MPI_Cart_shift")
    Cartesian.Shift shift(int comm, int direction, int displacement);

    @MpiFunction("MPI_Cart_sub")
    int sub(int comm, boolean[] remain);

    @MpiFunction("MPI_Cart_map")
    int mapCart(int comm, int[] dims, boolean[] periods);

    @MpiFunction("MPI_Graph_create")
    int createGraph(int comm, int[] index, int[] edges, boolean reorder);

    @MpiFunction("MPI_Graphdims_get")
    GraphSize graphSize(int comm);

    @MpiFunction("MPI_Graph_get")
    GraphEdges graphEdges(int comm);

    @MpiFunction("MPI_Graph_neighbors_count")
    int neighbourCount(int comm, int member);

    @MpiFunction("MPI_Graph_neighbors")
    int[] neighbours(int comm, int member);

    @MpiFunction("MPI_Graph_map")
    int mapGraph(int comm, int[] index, int[] edges);

    @MpiFunction("MPI_Dist_graph_create")
    int createDistGraph(
            int comm,
            int[] sources,
            int[] degrees,
            int[] destinations,
            int @Nullable [] weights,
            int info,
            boolean reorder);

    @MpiFunction("MPI_Dist_graph_create_adjacent")
    int createDistGraphAdjacent(
            int comm,
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destinationWeights,
            int info,
            boolean reorder);

    @MpiFunction("MPI_Dist_graph_neighbors_count")
    Degrees degrees(int comm);

    @MpiFunction("MPI_Dist_graph_neighbors")
    Neighbours distGraphNeighbours(int comm);
}
