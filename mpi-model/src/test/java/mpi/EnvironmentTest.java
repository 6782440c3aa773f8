package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.call.Host;
import org.rankwarp.internal.mpi.call.MpiFunction;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;

class EnvironmentTest {
    private static final String[] NO_ARGUMENTS = {};

    private static MpiOutcome launch(int size, Ranks.Body main) {
        return Ranks.of(size).launch(Ranks.unchecked(main)).outcome();
    }

    @Test
    @Covers({"MPI_Init", "MPI_Initialized", "MPI_Finalize", "MPI_Finalized", "MPI_Get_version"})
    void theLifeCycleCanBeAskedAtAnyTime() {
        MpiOutcome outcome = launch(2, () -> {
            assertThat(List.of(MPI.isInitialized(), MPI.isFinalized())).containsExactly(false, false);
            assertThat(MPI.getVersion())
                    .extracting(Version::getVersion, Version::getSubVersion)
                    .containsExactly(3, 1);
            MPI.Init(NO_ARGUMENTS);
            assertThat(List.of(MPI.isInitialized(), MPI.isFinalized())).containsExactly(true, false);
            MPI.Finalize();
            assertThat(List.of(MPI.isInitialized(), MPI.isFinalized())).containsExactly(true, true);
        });
        assertThat(outcome.abort()).isNull();
        assertThat(outcome.unfinishedRanks()).isZero();
    }

    @Test
    void finalizeWaitsForAllRanksAndEndsAllCalls() {
        MpiOutcome outcome = launch(2, () -> {
            MPI.Init(NO_ARGUMENTS);
            int rank = MPI.COMM_WORLD.getRank();
            Simulated.computeSeconds(rank);
            MPI.Finalize();
            if (rank == 0) {
                MPI.wtime();
            }
        });
        assertThat(outcome.abort().describe()).isEqualTo("rank 0 called MPI_Wtime after MPI_Finalize");
        assertThat(outcome.abort().timePs()).isGreaterThan(1_000_000_000_000L);
    }

    @Test
    @Covers({"MPI_Init_thread", "MPI_Query_thread", "MPI_Is_thread_main"})
    void threadsAreFunneledAtMost() {
        for (int required = MPI.THREAD_SINGLE; required <= MPI.THREAD_MULTIPLE; required++) {
            int asked = required;
            MpiOutcome outcome = launch(1, () -> {
                int expected = asked == MPI.THREAD_SINGLE ? MPI.THREAD_SINGLE : MPI.THREAD_FUNNELED;
                assertThat(MPI.InitThread(NO_ARGUMENTS, asked)).isEqualTo(expected);
                assertThat(MPI.queryThread()).isEqualTo(expected);
                assertThat(MPI.isThreadMain()).isTrue();
                MPI.Finalize();
            });
            assertThat(outcome.abort()).isNull();
        }
    }

    @Test
    @Covers("MPI_Abort")
    void theEarliestAbortEndsTheRun() {
        MpiOutcome outcome = Ranks.of(3)
                .attempt(() -> {
                    int rank = MPI.COMM_WORLD.getRank();
                    Simulated.computeSeconds(3 - rank);
                    MPI.COMM_WORLD.abort(40 + rank);
                })
                .outcome();
        assertThat(outcome.abort()).extracting("rank", "code").containsExactly(2, 42);
    }

    @Test
    @Covers({"MPI_Wtime", "MPI_Wtick"})
    void theClockIsSimulatedAndALoopThatWatchesItEnds() {
        Ranks.run(2, () -> {
            assertThat(MPI.wtime()).isZero();
            assertThat(MPI.wtick()).isEqualTo(1e-12);
            Simulated.computeSeconds(0.25);
            assertThat(MPI.wtime()).isEqualTo(0.25);
            double now = 0;
            while (now < 0.2501) {
                now = MPI.wtime();
            }
            assertThat(now).isLessThan(0.250102);
            assertThatIllegalArgumentException().isThrownBy(() -> Simulated.computeFlops(Double.NaN));
        });
    }

    @Test
    @Covers({"MPI_Get_processor_name", "MPI_Get_library_version"})
    void namesComeFromTheMachine() {
        Host host = new Host() {
            @Override
            public String processorName(int process) {
                return "x" + process / 2;
            }
        };
        Ranks.of(4).withHost(host).succeed(() -> {
            assertThat(MPI.getProcessorName()).isEqualTo(MPI.COMM_WORLD.getRank() < 2 ? "x0" : "x1");
            assertThat(MPI.getLibVersion()).startsWith("rankwarp");
        });
    }

    @Test
    @Covers({"MPI_Alloc_mem", "MPI_Free_mem"})
    void allocatedMemoryIsABufferAndIsFreedOnce() {
        Ranks.run(2, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            ByteBuffer memory = MPI.allocMem(8, MPI.INFO_NULL).putLong(0, 20 + MPI.COMM_WORLD.getRank());
            MPI.COMM_WORLD.allReduce(memory, 1, MPI.LONG, MPI.SUM);
            assertThat(memory.getLong(0)).isEqualTo(41);
            MPI.freeMem(memory);
            Ranks.assertFails(MPI.ERR_BASE, () -> MPI.freeMem(memory));
            Ranks.assertFails(MPI.ERR_ARG, () -> MPI.allocMem(-1, MPI.INFO_NULL));
        });
    }

    @Test
    @Covers({"MPI_Get_address", "MPI_Address"})
    void addressesDifferByBytes() {
        Ranks.run(1, () -> {
            int[] array = new int[9];
            DoubleBuffer direct = MPI.newDoubleBuffer(9);
            assertThat(MPI.getAddress(MPI.slice(array, 3)) - MPI.getAddress(array))
                    .isEqualTo(12);
            assertThat(MPI.getAddress(MPI.slice(direct, 5)) - MPI.getAddress(direct))
                    .isEqualTo(40);
            assertThat(MPI.getAddress(new int[9])).isNotEqualTo(MPI.getAddress(array));
        });
    }

    @Test
    @Covers("MPI_Pcontrol")
    void toolsSeeTheLevel() {
        List<Object> levels = new ArrayList<>();
        Ranks.of(1)
                .withTools((function, arguments, rest) -> {
                    if (function.getAnnotation(MpiFunction.class).value()[0].equals("MPI_Pcontrol")) {
                        levels.add(arguments[0]);
                    }
                    return rest.get();
                })
                .succeed(() -> MPI.pControl(2, null));
        assertThat(levels).containsExactly(2);
    }

    @Test
    void aSizeWithoutDataTakesAsLongAsData() {
        assertThat(endOfSend(Simulated.NO_DATA)).isEqualTo(endOfSend(new int[100_000]));
    }

    private static long endOfSend(Object buffer) {
        return Ranks.of(2)
                .succeed(() -> {
                    if (MPI.COMM_WORLD.getRank() == 0) {
                        MPI.COMM_WORLD.send(buffer, 100_000, MPI.INT, 1, 0);
                    } else {
                        assertThat(MPI.COMM_WORLD
                                        .recv(buffer, 100_000, MPI.INT, 0, 0)
                                        .getCount(MPI.INT))
                                .isEqualTo(100_000);
                    }
                })
                .outcome()
                .endTimePs();
    }
}
