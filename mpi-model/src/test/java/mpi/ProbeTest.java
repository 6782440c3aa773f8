package mpi;

import static mpi.MPI.ANY_SOURCE;
import static mpi.MPI.ANY_TAG;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.ERR_TRUNCATE;
import static mpi.MPI.INT;
import static mpi.MPI.INT2;
import static mpi.MPI.SHORT;
import static mpi.MPI.UNDEFINED;
import static mpi.MPI.slice;
import static mpi.Pair.MS;
import static mpi.Pair.clockPs;
import static mpi.Pair.compute;
import static mpi.Pair.ints;
import static mpi.Pair.receive;
import static mpi.Pair.run;
import static mpi.Pair.send;
import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.call.Host;

class ProbeTest {
    @Test
    @Covers({"MPI_Probe", "MPI_Iprobe", "MPI_Get_count", "MPI_Get_elements", "MPI_Get_elements_x"})
    void aProbeTellsTheSizeAndLeavesTheMessage() {
        run(
                () -> {
                    compute(MS);
                    COMM_WORLD.send(new int[] {1, 2, 3}, 3, INT, 1, 6);
                    compute(MS);
                    send(8, 7);
                },
                () -> {
                    assertThat(COMM_WORLD.iProbe(0, 6)).isNull();
                    Status status = COMM_WORLD.probe(ANY_SOURCE, ANY_TAG);
                    assertThat(status.getTag()).isEqualTo(6);
                    assertThat(status.getCount(INT)).isEqualTo(3);
                    assertThat(status.getCount(INT2)).isEqualTo(UNDEFINED);
                    assertThat(status.getElements(INT2)).isEqualTo(3);
                    assertThat(status.getElementsX(SHORT)).isEqualTo(new Count(6));
                    while (COMM_WORLD.iProbe(0, 7) == null) {
                        assertThat(clockPs()).isLessThan(3 * MS);
                    }
                    assertThat(receive(7)).isEqualTo(8);
                    int[] two = new int[2];
                    assertFails(ERR_TRUNCATE, () -> COMM_WORLD.recv(two, 2, INT, 0, 6));
                    assertThat(two).containsExactly(1, 2);
                });
    }

    @Test
    @Covers({"MPI_Mprobe", "MPI_Improbe", "MPI_Mrecv", "MPI_Imrecv"})
    void aMatchedMessageIsHiddenFromOtherReceives() {
        run(
                () -> {
                    for (int value = 1; value <= 3; value++) {
                        send(value, 0);
                        compute(MS);
                    }
                },
                () -> {
                    Message first = new Message();
                    Message second = new Message();
                    assertThat(first.mProbe(0, 0, COMM_WORLD).getCount(INT)).isOne();
                    while (second.imProbe(ANY_SOURCE, 0, COMM_WORLD) == null) {
                        assertThat(second.isNull()).isTrue();
                    }
                    assertThat(receive(0)).isEqualTo(3);
                    IntBuffer got = ints(0, 0);
                    second.imRecv(slice(got, 1), 1, INT).waitFor();
                    assertThat(first.mRecv(got, 1, INT).getSource()).isZero();
                    assertThat(got).isEqualTo(ints(1, 2));
                    assertThat(first.isNull() && second.isNull()).isTrue();
                });
    }

    @Test
    void aFailedTestAndAFailedProbeCostTheirOwnDelays() {
        Host host = new Host() {
            @Override
            public long testDelayPs() {
                return 700;
            }

            @Override
            public long iprobeDelayPs() {
                return 30;
            }
        };
        Ranks.of(1).withHost(host).succeed(() -> {
            Request[] pending = {COMM_WORLD.iRecv(ints(0), 1, INT, 0, 0)};
            long startPs = clockPs();
            pending[0].test();
            pending[0].getStatus();
            Request.testAny(pending);
            Request.testAll(pending);
            Request.testSome(pending);
            COMM_WORLD.iProbe(0, 0);
            new Message().imProbe(0, 0, COMM_WORLD);
            pending[0].cancel();
            assertThat(pending[0].test()).isTrue();
            assertThat(clockPs() - startPs).isEqualTo(5 * 700 + 2 * 30);
        });
    }
}
