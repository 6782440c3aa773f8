package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.internal.kernels.Backend;

/** Whatever the number of processes, the user sees what one process would have shown. Threads stand in for them. */
class DistributedTest {
    private static final String RUN = "run -q --json - --per-rank --set engine.parallel_threshold=0 ";
    private static final String PLATFORM = "--machine ../configs/examples/simgrid-fat-tree.xml --network bulk ";
    private static final String HALO = "--workload halo3d -n 60 --set workload.jitter=2us --set workload.size=20kB";
    private static final int RANKS = 12;

    @TempDir
    static Path folder;

    private static String machine;

    @BeforeAll
    static void writeMachine() throws IOException {
        machine = "--machine " + write("""
                mpi: {eager_limit: 16KiB}
                topology:
                  kind: dragonfly
                  groups: 4
                  switches_per_group: 4
                  endpoints_per_switch: 2
                  links_per_group_pair: 1
                  links:
                    endpoint: {bandwidth: 25GB/s, latency: 500ns}
                    local: {latency: 350ns}
                    global: {latency: 600ns}
                """, ".yaml") + " --ranks-per-node 2 ";
    }

    static Stream<String> networks() {
        return Stream.of(
                "",
                machine + "--network loggops ",
                machine + "--network bulk --set placement=cyclic ",
                machine + "--network packet ",
                PLATFORM);
    }

    @ParameterizedTest
    @MethodSource("networks")
    void everyWorkloadGivesOneResult(String network) throws IOException {
        List<String> workloads = List.of(
                HALO,
                "--workload alltoall -n 20 --set workload.size=17kB",
                "--workload training -n 8 --set workload.layers=2 --set workload.hidden=128 --set workload.sequence=64"
                        + " --set workload.vocabulary=256 --set workload.batch=4 --set workload.micro_batches=2"
                        + " --set workload.tensor_parallel=2 --set workload.pipeline_parallel=2"
                        + " --set workload.data_parallel=2",
                "--skeleton ../configs/skeletons/dense-lu.yaml -n 12 --set parameters.nb=16 --set parameters.n=64",
                "--goal "
                        + schedule(rank -> "a: calc " + 100 * rank + "\ns: send " + 3000 * rank + "b to "
                                + (rank + 5) % RANKS + " tag 1" + (rank == 7 ? " cpu 1" : "")
                                + "\nr: recv 99000b from -1 tag 1\ns requires a"),
                "--trace "
                        + trace(rank -> List.of(
                                "init",
                                "compute " + 1e5 * rank,
                                "isend " + (rank + 5) % RANKS + " 1 " + 3000 * rank,
                                "recv " + (rank + 7) % RANKS + " 1 99000",
                                "waitall",
                                "allreduce 500 0",
                                "gather 8 8 9",
                                "finalize")));
        for (String workload : workloads) {
            assertThat(sameEverywhere(RUN + network + workload).exitCode())
                    .as(workload)
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"loggops", "bulk", "packet"})
    void slicesOfOneNoisyHostGiveOneResult(String network) throws IOException {
        Path hosts = write("node17\nnode3:2\nnode17\nnode9\n", ".txt");
        String line = RUN + "--workload allreduce -n 12 --set workload.compute=30us --set workload.size=20kB"
                + " --set noise.rate=50kHz --set noise.length=2us --network " + network + " --hostfile " + hosts + " ";
        assertThat(sameEverywhere(line + machine.strip()).exitCode()).isZero();
    }

    @Test
    void aRecordingGivesOneResult() throws IOException {
        Path program = Files.writeString(folder.resolve("Parts.java"), """
                import mpi.*;

                public class Parts {
                    public static void main(String[] args) throws Exception {
                        MPI.Init(args);
                        int rank = MPI.COMM_WORLD.getRank();
                        Intracomm part = MPI.COMM_WORLD.split(rank / 9, 0);
                        if (rank >= 9) {
                            part.bcast(new int[9000], 9000, MPI.INT, 0);
                        }
                        int next = (rank + 5) % 12;
                        MPI.COMM_WORLD.sendRecvReplace(new int[5000], 5000, MPI.INT, next, 1, (rank + 7) % 12, 1);
                        MPI.COMM_WORLD.allReduce(new int[4], 4, MPI.INT, MPI.SUM);
                        MPI.Finalize();
                    }
                }
                """);
        Path recording = folder.resolve("recording");
        assertThat(Invocation.of("run -q -n 12 --java", program, "--record", recording)
                        .err())
                .isEmpty();
        networks()
                .forEach(network -> assertThat(sameEverywhere(RUN + network + "--trace " + recording)
                                .out())
                        .contains("3 ranks"));
    }

    @Test
    void pholdGivesOneDigest() {
        assertThat(sameEverywhere("phold -q --json - --lps 1000 --end 30").exitCode())
                .isZero();
    }

    /** Under auto, a run this small would stay on scalar. */
    static Stream<String> backEndsOnTheCpu() {
        return Stream.of(Backend.SCALAR, Backend.automatic()).distinct().map(Backend::label);
    }

    @ParameterizedTest
    @MethodSource("backEndsOnTheCpu")
    void aSharedSolveGivesTheSameBits(String backend) {
        String crowded = "--workload permutation -n 4096 --machine frontier --ranks-per-node 8"
                + " --set workload.size=1MiB --set bulk.tolerance=0.2 --backend ";
        assertThat(sameEverywhere(RUN + crowded + backend)
                        .document()
                        .get("solves")
                        .count(0, Long.MAX_VALUE))
                .isGreaterThan(3);
    }

    @ParameterizedTest
    @MethodSource("networks")
    void aDeadlockIsReportedOnceAndWhole(String network) throws IOException {
        Path tags = schedule(rank -> "r: recv 8b from " + (rank + 1) % RANKS + " tag " + rank + "\ns: send "
                + 20_000 * rank + "b to " + (RANKS - 1 - rank) + " tag 99");
        Invocation run = sameEverywhere(RUN + network + "--goal " + tags);
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.field("unreceived_messages")).isEqualTo("12");
        Path ring = trace(rank -> List.of(
                rank < 3 ? "barrier" : "recv " + (rank + 1) % RANKS + " 0 8", rank < 3 ? "sleep 0" : "barrier"));
        assertThat(sameEverywhere(RUN + network + "--trace " + ring).err()).contains("6 more stand at other places");
    }

    @Test
    void aMistakeInAnyRanksShareIsReportedAsOneProcessWould() throws IOException {
        Path truncated = trace(rank -> List.of(rank == 2 ? "send 11 0 99" : rank == 11 ? "recv 2 0 8" : "compute 1"));
        Path unequal = trace(rank -> List.of("allreduce " + (rank == 10 ? 9 : 8) + " 0"));
        Path cycle = schedule(rank -> rank == 10 ? "a: calc 1\na requires a" : "");
        Path repeated = write(Files.readString(schedule(_ -> "")).replace("rank 11", "rank 10"), ".goal");
        Path differing = write("format: 1\nprogram:\n  - compute: 1us\n  - allreduce: 8B + 8B * (rank // 11)", ".yaml");
        Path dividing = write("format: 1\nprogram:\n  - compute: 1us / ((rank - 9) * (rank - 9))", ".yaml");
        Map.of(
                        "--trace " + truncated,
                        "has room for 8",
                        "--trace " + unequal,
                        "rank 10 gives",
                        "--trace " + unequal + " -n 8",
                        "12 ranks, not 8",
                        "--goal " + cycle,
                        "cycle in rank 10",
                        "--goal " + repeated,
                        "already has a block, at line",
                        "-n 12 --skeleton " + differing,
                        "rank 11",
                        "-n 12 --skeleton " + dividing,
                        "rank 9",
                        "--wrokload x",
                        "did you mean")
                .forEach((input, message) -> {
                    Invocation run = sameEverywhere(RUN + input);
                    assertThat(run.exitCode()).as(input).isEqualTo(2);
                    assertThat(run.err()).contains(message);
                });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run --workload shift -n 64 --machine frontier --network flow | use --network bulk",
                "run --workload shift -n 64 --engine sequential | choose conservative or optimistic",
                "phold --lps 9 --end 1 --engine sequential | choose conservative or optimistic",
                "run --workload allreduce -n 64 --set workload.data=true | values cannot be distributed",
                "check --java ../configs/examples/Pi.java -n 4 | a program cannot be distributed",
                "run --workload shift -n 16 --machine frontier | the run has only 2",
                "run --workload shift -n 64 --report page.html | --report cannot be combined with --distributed",
                "run --workload shift -n 64 --otf2 archive | leave out --distributed or --otf2",
            })
    void whatCannotBeSpreadIsRefusedOnce(String line, String reason) {
        Invocation run = ThreadProcesses.run(3, line);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(reason).containsOnlyOnce("rankwarp:");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run --workload shift -n 64 --seed 2 | process 2 differs from process 0 in the setting 'seed'",
                "check --workload shift -n 64 | process 2 differs from process 0 in its command",
                "run --goal absent.goal | in process 2: ",
            })
    void oneProcessWithOtherInputEndsAll(String ofLast, String message) {
        Invocation run = ThreadProcesses.run(3, process -> process == 2 ? ofLast : "run --workload shift -n 64");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message).containsOnlyOnce("rankwarp:");
    }

    @Test
    void aLimitThatOneProcessMeetsInMidRunEndsAll() throws IOException {
        Path endless =
                schedule(rank -> rank < 11 ? "" : "a: calc 5000000000000000\nb: calc 5000000000000000\nb requires a");
        Invocation run = ThreadProcesses.run(3, "run --goal " + endless);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("in process 2: ", "106 days").containsOnlyOnce("rankwarp:");
    }

    @Test
    void checkTellsWhatEachProcessNeeds() {
        assertThat(ThreadProcesses.run(2, "check --workload allreduce -n 4096 --threads 1")
                        .out())
                .contains("in each process", "2 processes of 1 thread")
                .containsOnlyOnce("The input is valid");
    }

    @ParameterizedTest
    @MethodSource("networks")
    void aLogHoldsTheSameEvents(String network) throws IOException {
        Path logs = Files.createTempDirectory(folder, "logs");
        String line = RUN + network + HALO + " --set log.checkpoint_every=0s --threads 2 --log " + logs;
        assertThat(Invocation.of(line + "/one").exitCode()).isZero();
        assertThat(ThreadProcesses.run(3, line + "/three").exitCode()).isZero();
        assertThat(Invocation.of("log diff", logs + "/one", logs + "/three").exitCode())
                .isZero();
        assertThat(Invocation.of("log verify", logs + "/three").exitCode()).isZero();
    }

    /** Returns the run of one process without a cluster. */
    private static Invocation sameEverywhere(String line) {
        Invocation alone = Invocation.of(line + " --threads 1");
        for (int processes = 1; processes <= 3; processes++) {
            for (String engine : List.of("conservative", "optimistic")) {
                Invocation spread = ThreadProcesses.run(
                        processes, process -> line + " --engine " + engine + " --threads " + (1 + process % 2));
                String name = processes + " processes, " + engine + ": " + line;
                assertThat(spread.err()).as(name).isEqualTo(alone.err());
                assertThat(spread.exitCode()).as(name).isEqualTo(alone.exitCode());
                if (alone.exitCode() != 2) {
                    assertThat(spread.field("processes")).isEqualTo(Integer.toString(processes));
                    assertThat(Predictions.of(spread.document())).as(name).isEqualTo(Predictions.of(alone.document()));
                }
            }
        }
        return alone;
    }

    private static Path schedule(IntFunction<String> blockOfRank) throws IOException {
        return write(
                IntStream.range(0, RANKS)
                        .mapToObj(rank -> "rank " + rank + " {\n" + blockOfRank.apply(rank) + "\n}\n")
                        .collect(Collectors.joining("", "num_ranks " + RANKS + "\n", "")),
                ".goal");
    }

    private static Path trace(IntFunction<List<String>> actionsOfRank) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int step = 0; step < actionsOfRank.apply(0).size(); step++) {
            for (int rank = 0; rank < RANKS; rank++) {
                text.append(rank)
                        .append(' ')
                        .append(actionsOfRank.apply(rank).get(step))
                        .append('\n');
            }
        }
        return write(text.toString(), ".trace");
    }

    private static Path write(String text, String suffix) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "input", suffix), text);
    }
}
