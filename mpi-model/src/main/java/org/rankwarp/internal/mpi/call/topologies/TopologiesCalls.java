package org.rankwarp.internal.mpi.call.topologies;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.InfoHandle;
import org.rankwarp.internal.mpi.call.LocalCall;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.Topologies;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.topology.Cartesian;
import org.rankwarp.internal.mpi.topology.Dimensions;
import org.rankwarp.internal.mpi.topology.DistributedGraph;
import org.rankwarp.internal.mpi.topology.EdgeList;
import org.rankwarp.internal.mpi.topology.Graph;
import org.rankwarp.internal.mpi.topology.ProcessTopology;

/** Applies the operations of each {@link ProcessTopology} to communicators. */
public final class TopologiesCalls implements Topologies {
    @Override
    public int[] createDims(int nodes, int[] dims) {
        return LocalCall.get("MPI_Dims_create", _ -> Dimensions.create(nodes, dims));
    }

    @Override
    public int kind(int comm) {
        return LocalCall.get("MPI_Topo_test", comm, (_, on) -> kindOf(on.topology()));
    }

    @Override
    public int createCart(int comm, int[] dims, boolean[] periods, boolean reorder) {
        MpiRank rank = MpiRank.enter("MPI_Cart_create");
        try {
            Communicator parent = rank.communicator(comm);
            return Overlay.join(rank, parent, Cartesian.of(dims, periods, intraSize(parent)))
                    .complete(rank, parent);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    @Override
    public int dimensionCount(int comm) {
        return LocalCall.get("MPI_Cartdim_get", comm, (_, on) -> gridOf(on).dimensionCount());
    }

    @Override
    public Grid grid(int comm) {
        return LocalCall.get("MPI_Cart_get", comm, (_, on) -> {
            Cartesian grid = gridOf(on);
            return new Grid(grid.dims(), grid.periods(), grid.coords(on.rank()));
        });
    }

    @Override
    public int rankAt(int comm, int[] coords) {
        return LocalCall.get("MPI_Cart_rank", comm, (_, on) -> gridOf(on).rank(coords));
    }

    @Override
    public int[] coords(int comm, int member) {
        return LocalCall.get("MPI_Cart_coords", comm, (_, on) -> gridOf(on).coords(member));
    }

    @Override
    public Cartesian.Shift shift(int comm, int direction, int displacement) {
        return LocalCall.get("MPI_Cart_shift", comm, (_, on) -> gridOf(on).shift(on.rank(), direction, displacement));
    }

    @Override
    public int sub(int comm, boolean[] remain) {
        MpiRank rank = MpiRank.enter("MPI_Cart_sub");
        try {
            Communicator parent = rank.communicator(comm);
            return Slicing.join(rank, parent, gridOf(parent), remain).complete(rank, parent);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    @Override
    public int mapCart(int comm, int[] dims, boolean[] periods) {
        return LocalCall.get(
                "MPI_Cart_map",
                comm,
                (_, on) -> Cartesian.of(dims, periods, intraSize(on)).map(on.rank()));
    }

    @Override
    public int createGraph(int comm, int[] index, int[] edges, boolean reorder) {
        MpiRank rank = MpiRank.enter("MPI_Graph_create");
        try {
            Communicator parent = rank.communicator(comm);
            return Overlay.join(rank, parent, Graph.of(index, edges, intraSize(parent)))
                    .complete(rank, parent);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    @Override
    public GraphSize graphSize(int comm) {
        return LocalCall.get(
                "MPI_Graphdims_get",
                comm,
                (_, on) -> new GraphSize(graphOf(on).size(), graphOf(on).edgeCount()));
    }

    @Override
    public GraphEdges graphEdges(int comm) {
        return LocalCall.get(
                "MPI_Graph_get",
                comm,
                (_, on) -> new GraphEdges(graphOf(on).index(), graphOf(on).edges()));
    }

    @Override
    public int neighbourCount(int comm, int member) {
        return LocalCall.get(
                "MPI_Graph_neighbors_count", comm, (_, on) -> graphOf(on).neighbours(member).length);
    }

    @Override
    public int[] neighbours(int comm, int member) {
        return LocalCall.get("MPI_Graph_neighbors", comm, (_, on) -> graphOf(on).neighbours(member));
    }

    @Override
    public int mapGraph(int comm, int[] index, int[] edges) {
        return LocalCall.get(
                "MPI_Graph_map",
                comm,
                (_, on) -> Graph.of(index, edges, intraSize(on)).map(on.rank()));
    }

    @Override
    public int createDistGraph(
            int comm,
            int[] sources,
            int[] degrees,
            int[] destinations,
            int @Nullable [] weights,
            int info,
            boolean reorder) {
        MpiRank rank = MpiRank.enter("MPI_Dist_graph_create");
        try {
            Communicator parent = rank.communicator(comm);
            InfoHandle.hints(rank, info);
            EdgeList edges = EdgeList.of(sources, degrees, destinations, weights, intraSize(parent));
            return GraphAssembly.join(rank, parent, edges).complete(rank, parent);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    @Override
    public int createDistGraphAdjacent(
            int comm,
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destinationWeights,
            int info,
            boolean reorder) {
        MpiRank rank = MpiRank.enter("MPI_Dist_graph_create_adjacent");
        try {
            Communicator parent = rank.communicator(comm);
            InfoHandle.hints(rank, info);
            EdgeList into = EdgeList.into(parent.rank(), sources, sourceWeights, intraSize(parent));
            EdgeList outOf = EdgeList.outOf(parent.rank(), destinations, destinationWeights, parent.size());
            return GraphAssembly.join(rank, parent, into, outOf).complete(rank, parent);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    @Override
    public Degrees degrees(int comm) {
        return LocalCall.get("MPI_Dist_graph_neighbors_count", comm, (_, on) -> {
            DistributedGraph graph = distGraphOf(on);
            return new Degrees(
                    graph.sources(on.rank()).length, graph.destinations(on.rank()).length, graph.isWeighted());
        });
    }

    @Override
    public Neighbours distGraphNeighbours(int comm) {
        return LocalCall.get("MPI_Dist_graph_neighbors", comm, (_, on) -> {
            DistributedGraph graph = distGraphOf(on);
            int rank = on.rank();
            return new Neighbours(
                    graph.sources(rank),
                    graph.sourceWeights(rank),
                    graph.destinations(rank),
                    graph.destinationWeights(rank));
        });
    }

    private static int kindOf(@Nullable ProcessTopology topology) {
        if (topology == null) {
            return Group.UNDEFINED;
        }
        if (topology instanceof Cartesian) {
            return CART;
        }
        return topology instanceof Graph ? GRAPH : DIST_GRAPH;
    }

    private static int intraSize(Communicator on) {
        return on.requireIntra().size();
    }

    private static Cartesian gridOf(Communicator on) {
        return topologyOf(on, Cartesian.class, "Cartesian");
    }

    private static Graph graphOf(Communicator on) {
        return topologyOf(on, Graph.class, "graph");
    }

    private static DistributedGraph distGraphOf(Communicator on) {
        return topologyOf(on, DistributedGraph.class, "distributed graph");
    }

    private static <T> T topologyOf(Communicator on, Class<T> type, String name) {
        ProcessTopology topology = on.topology();
        if (topology == null || !type.isInstance(topology)) {
            throw new MpiError(ErrorClass.TOPOLOGY, "the communicator has no " + name + " topology");
        }
        return type.cast(topology);
    }
}
