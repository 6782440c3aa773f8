package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogCommandTest {
    private static final String PINGPONG =
            "run -q --workload pingpong --set workload.size=1B --loggops L=1000,o=100,g=0,G=0";
    private static final String HALO =
            "run -q --workload halo3d -n 27 --set workload.jitter=2us --set workload.size=70kB";

    @TempDir
    Path folder;

    @Test
    void aPingPongReadsAsLogGopsSaysItHappens() {
        // A message takes o + L to arrive, and its receiver o more before it can answer.
        assertThat(Invocation.of("log show", log(PINGPONG)).out().lines())
                .containsExactly(
                        "0.000000 us  rank 0 sends 1 B to rank 1, tag 0",
                        "0.000000 us  rank 1 posts a receive from rank 0, tag 0",
                        "0.100000 us  rank 0 posts a receive from rank 1, tag 0",
                        "1.100000 us  rank 1 is offered 1 B by rank 0, tag 0",
                        "1.200000 us  rank 1 sends 1 B to rank 0, tag 0",
                        "2.300000 us  rank 0 is offered 1 B by rank 1, tag 0");
    }

    @Test
    void aProgramsCollectivesAreNamedAndSoAreThoseOfItsRecording() throws IOException {
        Path source = Files.writeString(folder.resolve("Three.java"), """
                import mpi.*;
                public class Three {
                    public static void main(String[] args) throws Exception {
                        MPI.Init(args);
                        MPI.COMM_WORLD.barrier();
                        MPI.COMM_WORLD.bcast(new int[1], 1, MPI.INT, 0);
                        MPI.COMM_WORLD.exScan(new int[1], new int[1], 1, MPI.INT, MPI.SUM);
                        MPI.Finalize();
                    }
                }
                """);
        Path recording = folder.resolve("recording");
        for (String run : List.of("--java " + source + " -n 2 --record " + recording, "--trace " + recording)) {
            assertThat(Invocation.of("log show", log("run -q " + run)).out())
                    .containsSubsequence("in barrier", "in bcast", "in exscan");
        }
    }

    @Test
    void aSkeletonsMessagesAreNamedByTheirSteps() throws IOException {
        Path skeleton = Files.writeString(folder.resolve("steps.yaml"), """
                grids: {line: {axes: [x]}}
                communicators: {row: {along: x}}
                program:
                  - halo: {faces: 11B}
                  - sendrecv: {to: 1 - rank, from: 1 - rank, size: 22B, tag: 7, in: row}
                  - allreduce: {size: 33B, algorithm: recursive-doubling}
                """);
        assertThat(Invocation.of("log show --rank 1", log("run -q -n 2 --skeleton " + skeleton))
                        .out())
                .contains("11 B by rank 0, in halo", "22 B by rank 0, tag 7", "33 B by rank 0, in allreduce");
    }

    @Test
    void aRankAndASpanSelectEventsAsCsv() {
        assertThat(Invocation.of("log show --rank 1 --from 1.1us --until 1.2us --csv", log(PINGPONG))
                        .out()
                        .lines())
                .containsExactly(
                        "time_ps,rank,event,peer,bytes,duration_ps,tag,collective,source,link,packet",
                        "1100000,1,arrive,0,1,,0,,,,",
                        "1200000,1,send,0,1,,0,,,,");
    }

    @Test
    void aLimitedLogHoldsWhatTheWholeOneShowsOfIt() {
        Path whole = log(HALO);
        Path limited = log(HALO + " --set log.ranks=3-5,20 --set log.from=5us --set log.until=1ms");
        String expected = Invocation.of("log show --ranks 20,3-5 --from 5us --until 1ms", whole)
                .out();
        assertThat(Invocation.of("log show", limited).out()).isNotEmpty().isEqualTo(expected);
        assertThat(Invocation.of("log diff", whole, limited).exitCode()).isZero();
        assertThat(Invocation.of("log verify", limited).exitCode()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HALO,
                HALO + " --machine frontier --ranks-per-node 2 --network flow",
                HALO + " --machine frontier --ranks-per-node 2 --network bulk",
                HALO + " --machine frontier --ranks-per-node 2 --network packet",
                "run -q ../configs/examples/simgrid-halo.yaml",
                "run -q --machine ../configs/examples/simgrid-fat-tree.xml"
                        + " --trace ../configs/examples/simgrid-ring.trace",
                "run -q ../configs/examples/goal-relay.yaml",
                "run -q --java ../configs/examples/Heat.java -n 6 --machine frontier --ranks-per-node 1"
            })
    void everyCommittedEventIsLoggedOnceWhateverRunsIt(String run) {
        Path reference = log(run + " --engine sequential");
        Path other = folder.resolve("optimistic");
        Invocation optimistic = Invocation.of(
                run + " --engine optimistic --threads 3 --set engine.parallel_threshold=0 --json - --log", other);
        assertThat(Invocation.of("log show", other).out().lines().count())
                .isEqualTo(Long.parseLong(optimistic.field("events")));
        Invocation diff = Invocation.of("log diff", reference, other);
        assertThat(diff.out()).startsWith("No difference").contains(optimistic.field("digest"));
        assertThat(diff.exitCode()).isZero();
        Invocation verify = Invocation.of("log verify --engine conservative --backend scalar", other);
        assertThat(verify.exitCode()).as(verify.out() + verify.err()).isZero();
    }

    /** 36 of 100 ranks fold into the others and get the result back, and 64 exchange in each of 6 steps. */
    @Test
    void eachMessageIsSentOnceEvenIfItsSendHadToWait() {
        String table = Invocation.of("log show --csv", log("run -q --workload allreduce -n 100"))
                .out();
        assertThat(table).contains(",send_goes_on,");
        assertThat(table.lines().filter(line -> line.matches(".*,send(recv)?,.*")))
                .hasSize(2 * 36 + 64 * 6);
    }

    @Test
    void diffNamesTheFirstEventAtWhichRunsPart() {
        Invocation diff = Invocation.of("log diff", log(PINGPONG), log(PINGPONG.replace("L=1000", "L=1000.001")));
        assertThat(diff.exitCode()).isEqualTo(5);
        assertThat(diff.out())
                .contains("part at 1.100000 us", "1.100000 us  rank 1 is offered", "1.100001 us  rank 1 is offered");
    }

    @Test
    void checkpointsAloneAreVerifiedByTheDigest() {
        Path log = log(HALO + " --set log.events=false");
        assertThat(Invocation.of("log verify", log).out()).contains("nor in the digest");
        assertThat(Invocation.of("log show", log).err()).contains("checkpoints alone");
    }

    @Test
    void measuredComputeTimesAreGivenBack() {
        Path log = log("run -q --java ../configs/examples/Pi.java -n 4 --set compute.mode=measure");
        assertThat(Invocation.of("log show", log).out()).contains("computes for");
        Invocation verify = Invocation.of("log verify", log);
        assertThat(verify.exitCode()).as(verify.out() + verify.err()).isZero();
    }

    @Test
    void verifyFindsAProgramThatDoesSomethingElseEachTime() throws IOException {
        Path counter = folder.resolve("count");
        Path source = Files.writeString(folder.resolve("Fickle.java"), """
                import java.nio.file.*;
                public class Fickle {
                    public static void main(String[] args) throws Exception {
                        mpi.MPI.Init(args);
                        Path file = Path.of(args[0]);
                        mpi.Simulated.computeSeconds(Files.exists(file) ? 2e-6 : 1e-6);
                        Files.writeString(file, "");
                        mpi.MPI.Finalize();
                    }
                }""");
        Path log = folder.resolve("log");
        assertThat(Invocation.of("run -q -n 1 --java", source, "--log", log, "--", counter)
                        .exitCode())
                .isZero();
        Invocation verify = Invocation.of("log verify", log);
        assertThat(verify.exitCode()).isEqualTo(5);
        assertThat(verify.out()).contains("the log:  0.000000 us  rank 0 computes for 1.000000 us", "for 2.000000 us");
    }

    @Test
    void nothingIsOverwritten() throws IOException {
        Path log = log(PINGPONG);
        String before = Invocation.of("log show", log).out();
        Invocation again = Invocation.of(HALO + " --log", log);
        assertThat(again.exitCode()).isEqualTo(2);
        assertThat(again.err()).contains("holds a log already", "rankwarp resume");
        assertThat(Invocation.of("log show", log).out()).isEqualTo(before);
        assertThat(Invocation.of("check --workload pingpong --log", log).exitCode())
                .isEqualTo(2);
        Path notes =
                Files.writeString(Files.createDirectory(folder.resolve("mine")).resolve("notes.txt"), "keep");
        assertThat(Invocation.of(PINGPONG + " --log", notes.getParent()).err())
                .contains("new or empty folder", "notes.txt");
    }

    @Test
    void resumingAFinishedRunGivesItsResult() {
        String digest = Invocation.of(HALO + " --json -").field("digest");
        Invocation resumed = Invocation.of("resume --json -", log(HALO));
        assertThat(resumed.exitCode()).isZero();
        assertThat(resumed.field("digest")).isEqualTo(digest);
    }

    @Test
    void aFinishedLogCanBeMovedAndNeedsNoLock() throws IOException {
        Path moved = Files.move(log(PINGPONG), folder.resolve("archive"));
        // Unlike permissions, this stops root too.
        Files.delete(moved.resolve("lock"));
        Files.createDirectory(moved.resolve("lock"));
        for (String command : List.of("resume", "log show", "log verify")) {
            Invocation read = Invocation.of(command, moved);
            assertThat(read.exitCode()).as(read.err()).isZero();
        }
    }

    @Test
    void resumingAFinishedRunGivesTheCheckersExitCode() throws IOException {
        Path source = Files.writeString(folder.resolve("Mistyped.java"), """
                import mpi.*;
                public class Mistyped {
                    public static void main(String[] args) throws Exception {
                        MPI.Init(args);
                        if (MPI.COMM_WORLD.getRank() == 0) {
                            MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 1, 0);
                        } else {
                            MPI.COMM_WORLD.recv(new float[1], 1, MPI.FLOAT, 0, 0);
                        }
                        MPI.Finalize();
                    }
                }""");
        Path log = folder.resolve("log");
        assertThat(Invocation.of("run -q -n 2 --check-buffers --java", source, "--log", log)
                        .exitCode())
                .isEqualTo(5);
        assertThat(Invocation.of("resume", log).exitCode()).isEqualTo(5);
    }

    @Test
    void aLoggedRunCannotBeChanged() {
        assertThat(Invocation.of("log verify --set seed=2", log(PINGPONG)).err())
                .contains("seed", "cannot be changed");
    }

    private Path log(String run) {
        Path log = folder.resolve("log-" + run.hashCode());
        Invocation invocation = Invocation.of(run + " --log", log);
        assertThat(invocation.exitCode()).as(invocation.err()).isZero();
        return log;
    }
}
