package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class NeighborCollectivesTest {
    private static IntBuffer direct(int... values) {
        return MPI.newIntBuffer(values.length).put(0, values);
    }

    private static int[] contents(IntBuffer buffer) {
        int[] values = new int[buffer.capacity()];
        buffer.get(0, values);
        return values;
    }

    @Test
    @Covers({"MPI_Neighbor_allgather", "MPI_Ineighbor_allgather", "MPI_Neighbor_allgatherv", "MPI_Ineighbor_allgatherv"
    })
    void theEndsOfALineKeepTheirBlocksForNobody() {
        Ranks.run(5, () -> {
            CartComm line = MPI.COMM_WORLD.createCart(new int[] {5}, new boolean[] {false}, false);
            int rank = line.getRank();
            int below = rank == 0 ? -7 : rank - 1;
            int above = rank == 4 ? -7 : rank + 1;
            IntBuffer[] got = {direct(-7, -7), direct(-7, -7), direct(-7, -7, -7), direct(-7, -7, -7)};
            int[] counts = {1, 1};
            int[] displs = {2, 0};
            line.neighborAllGather(new int[] {rank}, 1, MPI.INT, got[0], 1, MPI.INT);
            Request even = line.iNeighborAllGather(direct(rank), 1, MPI.INT, got[1], 1, MPI.INT);
            line.neighborAllGatherv(new int[] {rank}, 1, MPI.INT, got[2], counts, displs, MPI.INT);
            line.iNeighborAllGatherv(direct(rank), 1, MPI.INT, got[3], counts, displs, MPI.INT)
                    .waitFor();
            even.waitFor();
            assertThat(contents(got[0])).containsExactly(below, above).isEqualTo(contents(got[1]));
            assertThat(contents(got[2])).containsExactly(above, -7, below).isEqualTo(contents(got[3]));
        });
    }

    @Test
    @Covers({"MPI_Neighbor_alltoall", "MPI_Ineighbor_alltoall"})
    void whatGoesUpComesFromBelowEvenInRingsOfOneAndTwo() {
        Ranks.run(2, () -> {
            CartComm torus = MPI.COMM_WORLD.createCart(new int[] {2, 1}, new boolean[] {true, true}, false);
            int own = 10 * torus.getRank();
            int other = 10 - own;
            IntBuffer sent = direct(own, own + 1, own + 2, own + 3);
            int[] first = new int[4];
            IntBuffer second = MPI.newIntBuffer(4);
            torus.neighborAllToAll(sent, 1, MPI.INT, first, 1, MPI.INT);
            torus.iNeighborAllToAll(sent, 1, MPI.INT, second, 1, MPI.INT).waitFor();
            assertThat(first)
                    .containsExactly(other + 1, other, own + 3, own + 2)
                    .isEqualTo(contents(second));
        });
    }

    @Test
    @Covers({"MPI_Neighbor_alltoallv", "MPI_Ineighbor_alltoallv", "MPI_Neighbor_alltoallw", "MPI_Ineighbor_alltoallw"})
    void parallelEdgesOfADirectedGraphPairUpInOrder() {
        Ranks.run(3, () -> {
            int rank = MPI.COMM_WORLD.getRank();
            int next = (rank + 1) % 3;
            int previous = (rank + 2) % 3;
            GraphComm ring = MPI.COMM_WORLD.createDistGraphAdjacent(
                    new int[] {previous, previous}, new int[] {next, next}, MPI.INFO_NULL, false);
            IntBuffer sent = direct(10 * rank, 10 * rank + 1, 10 * rank + 2);
            int[] counts = {1, 2};
            int[] from = {0, 1};
            int[] to = {2, 0};
            int[] fromBytes = {0, 4};
            int[] toBytes = {8, 0};
            Datatype[] types = {MPI.INT, MPI.INT};
            IntBuffer[] got = {direct(0, 0, 0), direct(0, 0, 0), direct(0, 0, 0), direct(0, 0, 0)};
            ring.neighborAllToAllv(sent, counts, from, MPI.INT, got[0], counts, to, MPI.INT);
            ring.iNeighborAllToAllv(sent, counts, from, MPI.INT, got[1], counts, to, MPI.INT)
                    .waitFor();
            ring.neighborAllToAllw(sent, counts, fromBytes, types, got[2], counts, toBytes, types);
            ring.iNeighborAllToAllw(sent, counts, fromBytes, types, got[3], counts, toBytes, types)
                    .waitFor();
            for (IntBuffer buffer : got) {
                assertThat(contents(buffer)).containsExactly(10 * previous + 1, 10 * previous + 2, 10 * previous);
            }
        });
    }
}
