package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.process.RankProcess;

/** The errors, the waiting and the traffic of collectives. */
class CollectiveRulesTest {
    private static final long SECOND_PS = 1_000_000_000 * Time.PS_PER_NS;

    private static Intercomm evenAndOdd() throws MPIException {
        int side = MPI.COMM_WORLD.getRank() % 2;
        return MPI.COMM_WORLD.createIntercomm(MPI.COMM_WORLD.split(side, 0), 0, 1 - side, 0);
    }

    private static void assertTraffic(int size, String settings, long messages, long bytes, Ranks.Body body) {
        Ranks ranks = Ranks.of(size).withCollectives(Setting.parseYaml(settings, "the test"));
        MpiOutcome idle = ranks.succeed(() -> {}).outcome();
        MpiOutcome busy = ranks.succeed(body).outcome();
        assertThat(busy.messages() - idle.messages()).isEqualTo(messages);
        assertThat(busy.bytes() - idle.bytes()).isEqualTo(bytes);
    }

    @Test
    @Covers({"MPI_Barrier", "MPI_Ibarrier"})
    void nobodyLeavesABarrierBeforeTheLastHasEntered() {
        Ranks.run(7, () -> {
            int rounds = 0;
            for (Comm comm : new Comm[] {MPI.COMM_WORLD, evenAndOdd()}) {
                for (int late = 0; late < 7; late++) {
                    RankProcess process = RankProcess.current();
                    process.sleep(process.number() == late ? SECOND_PS : 0);
                    if (late % 2 == 0) {
                        comm.barrier();
                    } else {
                        comm.iBarrier().waitFor();
                    }
                    assertThat(process.clockPs()).isGreaterThan(++rounds * SECOND_PS);
                }
            }
        });
    }

    @Test
    void aRootMayReuseItsBufferBeforeOthersEnter() {
        Ranks.run(2, () -> {
            RankProcess process = RankProcess.current();
            process.sleep(process.number() * SECOND_PS);
            int[] value = {5 + process.number()};
            MPI.COMM_WORLD.bcast(value, 1, MPI.INT, 0);
            assertThat(value).containsExactly(5);
            value[0] = 99;
            assertThat(process.clockPs() / SECOND_PS).isEqualTo(process.number());
        });
    }

    @Test
    void unevenBlocksMoveTheirOwnSizes() {
        int[] counts = {1, 0, 3, 4};
        int[] displs = {0, 1, 1, 4};
        Ranks.Body gather = () -> MPI.COMM_WORLD.gatherv(
                new int[4], counts[MPI.COMM_WORLD.getRank()], MPI.INT, new int[8], counts, displs, MPI.INT, 0);
        Ranks.Body scatter = () -> MPI.COMM_WORLD.scatterv(
                new int[8], counts, displs, MPI.INT, new int[4], counts[MPI.COMM_WORLD.getRank()], MPI.INT, 3);
        assertTraffic(4, "gatherv: linear", 2, 4 * (3 + 4), gather);
        assertTraffic(4, "gatherv: simgrid", 3, 4 * (3 + 4), gather);
        // Rank 3's block passes through rank 2.
        assertTraffic(4, "gatherv: binomial", 3, 4 * (4 + 7), gather);
        assertTraffic(4, "scatterv: linear", 2, 4 * (1 + 3), scatter);
        // Rank 2's block passes through rank 1.
        assertTraffic(4, "scatterv: binomial", 3, 4 * (1 + 3 + 3), scatter);
    }

    @Test
    void anOwnOperatorKeepsALongVectorWhole() {
        UserFunction keep = new UserFunction() {
            @Override
            public void call(Object in, Object inOut, int count, Datatype type) {}
        };
        // Rabenseifner's halves and quarters there and back, against two rounds of all 512 bytes.
        assertTraffic(
                4,
                "allreduce: auto",
                16,
                4 * 2 * (256 + 128),
                () -> MPI.COMM_WORLD.allReduce(new long[64], 64, MPI.LONG, MPI.SUM));
        assertTraffic(
                4,
                "allreduce: auto",
                8,
                4 * 2 * 512,
                () -> MPI.COMM_WORLD.allReduce(new long[64], 64, MPI.LONG, new Op(keep, false)));
    }

    @Test
    void buffersWithoutDataMoveAnySize() {
        int count = 1 << 30;
        assertTraffic(4, "{alltoall: pairwise, allreduce: recursive-doubling}", 12 + 8, (12 + 8) * 8L * count, () -> {
            MPI.COMM_WORLD.allToAll(Binding.NO_DATA, count, MPI.DOUBLE, Binding.NO_DATA, count, MPI.DOUBLE);
            MPI.COMM_WORLD.allReduce(Binding.NO_DATA, count, MPI.DOUBLE, MPI.SUM);
        });
    }

    @Test
    void thousandsOfRanksShareOneSum() {
        int size = 2_501;
        Ranks.of(size).withThreads(2).succeed(() -> {
            long rank = MPI.COMM_WORLD.getRank();
            long[] sum = {rank};
            long[] prefix = {rank};
            MPI.COMM_WORLD.allReduce(sum, 1, MPI.LONG, MPI.SUM);
            MPI.COMM_WORLD.scan(prefix, 1, MPI.LONG, MPI.SUM);
            assertThat(sum).containsExactly(size * (size - 1L) / 2);
            assertThat(prefix).containsExactly(rank * (rank + 1) / 2);
        });
    }

    @Test
    void badArgumentsRaiseTheirClassAndLeaveTheCommunicatorUsable() {
        Ranks.run(3, () -> {
            Intracomm world = MPI.COMM_WORLD;
            world.setErrhandler(MPI.ERRORS_RETURN);
            int[] data = {1, 1, 1};
            int[] ones = {1, 1, 1};
            assertFails(MPI.ERR_ROOT, () -> world.bcast(data, 1, MPI.INT, 3));
            assertFails(MPI.ERR_ROOT, () -> world.reduce(data, 1, MPI.INT, MPI.SUM, MPI.PROC_NULL));
            assertFails(MPI.ERR_ROOT, () -> world.gather(data, 1, MPI.INT, MPI.ROOT));
            assertFails(MPI.ERR_COUNT, () -> world.allReduce(data, -1, MPI.INT, MPI.SUM));
            assertFails(MPI.ERR_COUNT, () -> world.reduceScatter(data, new int[] {1, -1, 1}, MPI.INT, MPI.SUM));
            assertFails(MPI.ERR_TYPE, () -> world.bcast(data, 1, MPI.DATATYPE_NULL, 0));
            assertFails(MPI.ERR_TYPE, () -> world.allGather(data, 1, Datatype.createContiguous(1, MPI.INT)));
            assertFails(MPI.ERR_OP, () -> world.allReduce(new double[1], 1, MPI.DOUBLE, MPI.BAND));
            assertFails(MPI.ERR_OP, () -> world.scan(data, 1, MPI.INT, MPI.REPLACE));
            assertFails(MPI.ERR_BUFFER, () -> world.allGather(data, 2, MPI.INT));
            assertFails(MPI.ERR_BUFFER, () -> world.allGatherv(data, ones, new int[] {0, 1, 3}, MPI.INT));
            assertFails(MPI.ERR_BUFFER, () -> world.allReduce(data, null, 1, MPI.INT, MPI.SUM));
            assertFails(MPI.ERR_ARG, () -> world.allGatherv(data, ones, new int[2], MPI.INT));
            assertFails(MPI.ERR_TOPOLOGY, () -> world.neighborAllGather(data, 1, MPI.INT, ones, 1, MPI.INT));
            Intercomm inter = evenAndOdd();
            inter.setErrhandler(MPI.ERRORS_RETURN);
            assertFails(MPI.ERR_BUFFER, () -> inter.allReduce(data, 1, MPI.INT, MPI.SUM));
            inter.free();
            assertFails(MPI.ERR_COMM, inter::barrier);
            world.allReduce(data, 3, MPI.INT, MPI.SUM);
            assertThat(data).containsExactly(3, 3, 3);
        });
    }

    @Test
    void aBlockThatIsTooLongFailsWhereItArrives() {
        Ranks.run(2, () -> {
            Intracomm world = MPI.COMM_WORLD;
            world.setErrhandler(MPI.ERRORS_RETURN);
            IntBuffer data = MPI.newIntBuffer(2);
            if (world.getRank() == 0) {
                world.bcast(data, 2, MPI.INT, 0);
                world.iBcast(data, 2, MPI.INT, 0).waitFor();
            } else {
                assertFails(MPI.ERR_TRUNCATE, () -> world.bcast(data, 1, MPI.INT, 0));
                assertFails(MPI.ERR_TRUNCATE, world.iBcast(data, 1, MPI.INT, 0)::waitFor);
            }
        });
    }

    @Test
    void ranksInDifferentCollectivesStandStill() {
        MpiOutcome outcome = Ranks.of(2)
                .attempt(() -> {
                    if (MPI.COMM_WORLD.getRank() == 0) {
                        MPI.COMM_WORLD.barrier();
                    } else {
                        MPI.COMM_WORLD.allReduce(new int[1], 1, MPI.INT, MPI.SUM);
                    }
                })
                .outcome();
        assertThat(outcome.blocked())
                .containsExactly(
                        "rank 0: waiting in MPI_Barrier (a collective on MPI_COMM_WORLD)",
                        "rank 1: waiting in MPI_Allreduce (a collective on MPI_COMM_WORLD)");
    }
}
