package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class TopologyCallsTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;

    @Test
    @Covers({"MPI_Dims_create"})
    void fillsInDimensions() {
        Ranks.run(1, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            int[] dims = {0, 3, 0};
            CartComm.createDims(6, dims);
            assertThat(dims).containsExactly(2, 3, 1);
            assertFails(MPI.ERR_DIMS, () -> CartComm.createDims(7, new int[] {0, 3, 0}));
        });
    }

    @Test
    @Covers({
        "MPI_Cart_create",
        "MPI_Cart_get",
        "MPI_Cartdim_get",
        "MPI_Cart_rank",
        "MPI_Cart_coords",
        "MPI_Cart_shift",
        "MPI_Cart_map",
        "MPI_Topo_test"
    })
    void laysAGridOnTheFirstRanks() {
        Ranks.run(7, () -> {
            int rank = WORLD.getRank();
            CartComm made = WORLD.createCart(new int[] {2, 3}, new boolean[] {false, true}, true);
            assertThat(made.isNull()).isEqualTo(rank == 6);
            assertThat(WORLD.getTopology()).isEqualTo(MPI.UNDEFINED);
            if (rank == 6) {
                return;
            }
            CartComm grid = made.dup();
            CartParms shape = grid.getTopo();
            assertThat(grid.getTopology()).isEqualTo(MPI.CART);
            assertThat(List.of(
                            shape.getDimCount(),
                            shape.getDim(0),
                            shape.getDim(1),
                            shape.getCoord(0),
                            shape.getCoord(1)))
                    .containsExactly(2, 2, 3, rank / 3, rank % 3);
            assertThat(List.of(shape.getPeriod(0), shape.getPeriod(1))).containsExactly(false, true);
            assertThat(grid.getCoords(5)).containsExactly(1, 2);
            assertThat(grid.getRank(new int[] {1, -2})).isEqualTo(4);
            assertThat(grid.shift(0, 1).getRankDest()).isEqualTo(rank < 3 ? rank + 3 : MPI.PROC_NULL);
            assertThat(grid.shift(1, 1).getRankSource()).isEqualTo(rank / 3 * 3 + (rank + 2) % 3);
            assertThat(grid.map(new int[] {2, 2}, new boolean[2])).isEqualTo(rank < 4 ? rank : MPI.UNDEFINED);
            assertThat(Memberships.heardIn(grid)).containsExactly(0, 1, 2, 3, 4, 5);
            assertThat(grid.split(0, 0).getTopology()).isEqualTo(MPI.UNDEFINED);
        });
    }

    @Test
    @Covers({"MPI_Cart_sub"})
    void slicesAGrid() {
        Ranks.run(12, () -> {
            int first = WORLD.getRank() / 2 % 3 * 2;
            CartComm grid = WORLD.createCart(new int[] {2, 3, 2}, new boolean[] {false, false, true}, false);
            CartComm plane = grid.sub(new boolean[] {true, false, true});
            assertThat(Memberships.heardIn(plane)).containsExactly(first, first + 1, first + 6, first + 7);
            assertThat(plane.getTopo().getDimCount()).isEqualTo(2);
            assertThat(plane.getTopo().getPeriod(1)).isTrue();
            CartComm point = grid.sub(new boolean[3]);
            assertThat(point.getSize()).isEqualTo(1);
            assertThat(point.getTopo().getDimCount()).isZero();
        });
    }

    @Test
    @Covers({
        "MPI_Graph_create",
        "MPI_Graph_get",
        "MPI_Graphdims_get",
        "MPI_Graph_neighbors",
        "MPI_Graph_neighbors_count",
        "MPI_Graph_map"
    })
    void keepsAGraph() {
        Ranks.run(5, () -> {
            int rank = WORLD.getRank();
            assertThat(WORLD.createGraph(new int[0], new int[0], false).isNull())
                    .isTrue();
            GraphComm graph = WORLD.createGraph(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2}, false);
            assertThat(graph.isNull()).isEqualTo(rank == 4);
            if (rank < 4) {
                GraphParms arrays = graph.getDims();
                assertThat(graph.getTopology()).isEqualTo(MPI.GRAPH);
                assertThat(List.of(
                                arrays.getIndexCount(), arrays.getEdgeCount(), arrays.getIndex(2), arrays.getEdge(5)))
                        .containsExactly(4, 6, 4, 2);
                assertThat(graph.getNeighbors(3)).containsExactly(0, 2);
                assertThat(graph.getNeighborCount(1)).isEqualTo(1);
                assertThat(graph.map(new int[] {1, 2}, new int[] {1, 0})).isEqualTo(rank < 2 ? rank : MPI.UNDEFINED);
            }
        });
    }

    @Test
    @Covers({"MPI_Dist_graph_create", "MPI_Dist_graph_neighbors", "MPI_Dist_graph_neighbors_count"})
    void bringsEdgesToTheirEnds() {
        Ranks.run(5, () -> {
            int rank = WORLD.getRank();
            // Each rank names the edge of a ring that leaves the rank two places on.
            int from = (rank + 2) % 5;
            GraphComm ring = WORLD.createDistGraph(
                    new int[] {from},
                    new int[] {1},
                    new int[] {(from + 1) % 5},
                    new int[] {10 + from},
                    MPI.INFO_NULL,
                    false);
            DistGraphNeighbors own = ring.getDistGraphNeighbors();
            assertThat(ring.getTopology()).isEqualTo(MPI.DIST_GRAPH);
            assertThat(own.isWeighted()).isTrue();
            assertThat(List.of(own.getInDegree(), own.getSource(0), own.getSourceWeight(0)))
                    .containsExactly(1, (rank + 4) % 5, 10 + (rank + 4) % 5);
            assertThat(List.of(own.getOutDegree(), own.getDestination(0), own.getDestinationWeight(0)))
                    .containsExactly(1, (rank + 1) % 5, 10 + rank);
        });
    }

    @Test
    @Covers({"MPI_Dist_graph_create_adjacent"})
    void keepsTheOrderOfAdjacentEdges() {
        Ranks.run(3, () -> {
            boolean hub = WORLD.getRank() == 0;
            GraphComm star = WORLD.createDistGraphAdjacent(
                    hub ? new int[] {2, 1} : new int[0], hub ? new int[0] : new int[] {0}, MPI.INFO_NULL, false);
            DistGraphNeighbors own = star.getDistGraphNeighbors();
            assertThat(own.isWeighted()).isFalse();
            assertThat(List.of(own.getInDegree(), own.getOutDegree())).isEqualTo(hub ? List.of(2, 0) : List.of(0, 1));
            assertThat(hub ? own.getSource(0) : own.getDestination(0)).isEqualTo(hub ? 2 : 0);
        });
    }

    @Test
    void refusesBadTopologies() {
        Ranks.run(4, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            int rank = WORLD.getRank();
            assertFails(MPI.ERR_ARG, () -> WORLD.createCart(new int[] {5}, new boolean[1], false));
            assertFails(MPI.ERR_DIMS, () -> WORLD.createCart(new int[] {-1}, new boolean[1], false));
            assertFails(MPI.ERR_ARG, () -> WORLD.createCart(new int[] {rank == 3 ? 3 : 4}, new boolean[1], false));
            assertFails(
                    MPI.ERR_TOPOLOGY,
                    () -> WORLD.createDistGraphAdjacent(new int[0], new int[] {0}, MPI.INFO_NULL, false));
            assertFails(MPI.ERR_TOPOLOGY, () -> new CartComm(WORLD.handle).getCoords(0));
            CartComm grid = WORLD.createCart(new int[] {2, 2}, new boolean[2], false);
            assertFails(MPI.ERR_RANK, () -> grid.getCoords(4));
            assertFails(MPI.ERR_ARG, () -> grid.getRank(new int[] {2, 0}));
            assertFails(MPI.ERR_ARG, () -> grid.sub(new boolean[] {rank == 0, rank != 0}));
            assertFails(MPI.ERR_TOPOLOGY, () -> new GraphComm(grid.handle).getDistGraphNeighbors());
        });
    }
}
