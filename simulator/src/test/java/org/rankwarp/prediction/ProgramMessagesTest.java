package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Status;

/** The point-to-point calls of Java programs, on every protocol and network. */
class ProgramMessagesTest {
    private static final String PLATFORM = """
            <platform version="4.1">
              <cluster id="c" prefix="n" suffix="" radical="0-7" speed="20Gf" core="2" bw="100Gbps" lat="500ns"
                       loopback_bw="40GBps" loopback_lat="100ns"/>
            </platform>
            """;

    /** Rank 1 computes at the end, so that the barrier of Finalize stays out of the last message's way. */
    private static final String PING_PONG = """
            import mpi.*;

            public class PingPong {
                public static void main(String[] args) throws MPIException {
                    MPI.Init(args);
                    int rank = MPI.COMM_WORLD.getRank();
                    byte[] data = new byte[%d];
                    for (int turn = 0; turn < 6; turn++) {
                        if (turn %% 2 == rank) {
                            MPI.COMM_WORLD.send(data, data.length, MPI.BYTE, 1 - rank, 0);
                        } else {
                            MPI.COMM_WORLD.recv(data, data.length, MPI.BYTE, 1 - rank, 0);
                        }
                    }
                    long errorPs = Math.round(MPI.wtime() * 1e12) - (rank == 0 ? %dL : %dL);
                    if (errorPs != 0) {
                        throw new AssertionError("off by " + errorPs + " ps");
                    }
                    Simulated.computeSeconds(rank);
                    MPI.Finalize();
                }
            }
            """;

    @TempDir
    Path folder;

    static Stream<String> machines() {
        return Stream.concat(Networks.all(), Stream.of("simgrid flow", "simgrid bulk", "simgrid-tuned flow"));
    }

    @ParameterizedTest
    @MethodSource("machines")
    void aPingPongTakesAsLongAsTheBuiltInOne(String name) throws IOException {
        for (int sizeBytes : new int[] {8, 1 << 20}) {
            Settings machine = Runs.with(machine(name), "ranks=2", "ranks_per_node=1");
            Result builtin = Runs.run(Runs.with(
                    machine, "workload=pingpong", "workload.size=" + sizeBytes + "B", "workload.iterations=3"));
            Path source = Files.writeString(
                    folder.resolve("PingPong.java"),
                    PING_PONG.formatted(sizeBytes, builtin.rankEndPs(0), builtin.rankEndPs(1)));
            assertFinished(Runs.run(machine.with("java", source)));
        }
    }

    @ParameterizedTest
    @MethodSource("machines")
    void randomTrafficArrivesWithOneResultOnAllEngines(String name) throws URISyntaxException {
        Path source = Path.of(Objects.requireNonNull(getClass().getResource("/programs/Traffic.java"))
                .toURI());
        Settings settings =
                Runs.with(machine(name), "ranks=11", "ranks_per_node=2").with("java", source);
        assertThat(Runs.EXECUTIONS.stream()
                        .map(execution ->
                                assertFinished(execution.run(settings)).digest())
                        .distinct())
                .hasSize(1);
    }

    private static Result assertFinished(Result result) {
        assertThat(result.status()).as(() -> Runs.document(result)).isEqualTo(Status.FINISHED);
        assertThat(result.warnings()).noneMatch(warning -> warning.contains("one thread"));
        return result;
    }

    private Settings machine(String name) {
        String[] words = name.split(" ", -1);
        if (words.length == 1) {
            return Machines.flat(folder).with("network", name);
        }
        Settings platform = Settings.empty()
                .with("machine", Runs.write(folder, ".xml", PLATFORM))
                .with("network", words[1]);
        // Built-in workloads pay smpi/ois for every send, and MPI_Send pays smpi/os, so neither is set.
        return words[0].equals("simgrid")
                ? platform
                : Runs.with(platform, "cfg.smpi/async-small-thresh=4096", "cfg.smpi/or=0:2e-6:0");
    }
}
