package org.rankwarp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulationTest {
    private static final Settings ALLREDUCE = Settings.empty()
            .with("workload", "allreduce")
            .with("workload.size", "8B")
            .with("collectives.allreduce", "recursive-doubling")
            .with("ranks", 1024);
    private static final Settings ENDLESS =
            Settings.empty().with("workload", "pingpong").with("workload.iterations", "1e9");

    /** With LogGOPSim's defaults 8 bytes take o + L + o + 7G = 5,542 ns, and 1,024 ranks take ten such rounds. */
    private static final long ALLREDUCE_PS = 10 * 5_542_000;

    @TempDir
    Path folder;

    /** At G = 0.5 ns, the seven bytes after the first take 3.5 ns. */
    @Test
    void takesFractionsFlagsAndLists() {
        Result result = Simulation.of(ALLREDUCE.with("loggops.G", 0.5).with("workload.data", true))
                .run();
        assertThat(result.endTimePs()).isEqualTo(10 * 5_503_500);
        assertThat(result.dataChecksum()).isPresent();
        assertThat(result.hasCheckerErrors()).isFalse();
        assertThatThrownBy(() -> Simulation.of(ALLREDUCE.with("loggops.G", Double.NaN)))
                .isInstanceOf(BadInputException.class);
        List<String> words = List.of("a, b", "[c]");
        assertThat(Settings.empty()
                        .with("java.args", words)
                        .layers()
                        .tree()
                        .get("java")
                        .get("args")
                        .toPlain())
                .isEqualTo(words);
    }

    @Test
    void predictsAndEstimates() {
        Simulation simulation = Simulation.of(ALLREDUCE);
        Estimate estimate = simulation.estimate();
        assertThat(estimate.ranks()).isEqualTo(1024);
        assertThat(estimate.messages()).isEqualTo(10 * 1024);
        assertThat(estimate.lookaheadPs()).isEqualTo(4_000_000);
        assertThat(estimate.fitsInMemory()).isTrue();

        Result result = simulation.run();
        assertThat(result.status()).isEqualTo(Status.FINISHED);
        assertThat(result.endTimePs()).isEqualTo(ALLREDUCE_PS);
        assertThat(result.rankEndPs(1023)).isEqualTo(ALLREDUCE_PS);
        assertThat(result.messages()).isEqualTo(10 * 1024);
        assertThat(result.bytes()).isEqualTo(8 * 10 * 1024);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void runsShareAJvmAndASimulation() {
        Simulation halo = Simulation.of(
                Settings.empty().with("machine", "frontier").with("ranks", 512).with("workload", "halo3d"));
        Result alone = halo.run();
        CompletableFuture<Result> beside = CompletableFuture.supplyAsync(halo::run);
        assertThat(halo.run().digest()).isEqualTo(alone.digest());
        assertThat(Simulation.of(ALLREDUCE).run().endTimePs()).isEqualTo(ALLREDUCE_PS);
        assertThat(beside.join().digest()).isEqualTo(alone.digest());
    }

    @Test
    void aMessageOnAMachineTakesItsOverheadsLatencyAndBytes() throws IOException {
        Path machine = Files.writeString(folder.resolve("one switch.yaml"), """
                extends: frontier
                mpi: {send_overhead: 300ns, receive_overhead: 300ns, gap: 10ns, eager_limit: 16KiB}
                node: {nics: 1, ranks: 1}
                topology:
                  switches_per_node: 1
                  links: {endpoint: {bandwidth: 25GB/s, latency: 500ns}}
                """);
        Settings pingpong = Settings.empty()
                .with("machine", machine)
                .with("workload", "pingpong")
                .with("workload.size", "1000B");
        assertThat(Simulation.of(pingpong).run().endTimePs()).isEqualTo(2 * (300 + 1_000 + 40 + 300) * 1_000L);
    }

    @Test
    void withoutRanksAWorkloadFillsTheMachine() {
        Settings barrier = Settings.empty()
                .with("machine", "frontier")
                .with("nodes", 10)
                .with("ranks_per_node", 3)
                .with("workload", "barrier");
        assertThat(Simulation.of(barrier).estimate().ranks()).isEqualTo(30);
        assertThat(Simulation.of(barrier.with("workload", "pingpong"))
                        .estimate()
                        .ranks())
                .isEqualTo(2);
    }

    @Test
    void iterationsNeedMemoryOnlyWhereSendersRunAhead() {
        Settings incast = Settings.empty().with("workload", "incast").with("ranks", 1024);
        assertThat(growthOverIterations(incast)).isGreaterThan(1000);
        assertThat(growthOverIterations(incast.with("workload.size", "1MB"))).isEqualTo(1);
        Settings reduce = incast.with("workload", "reduce");
        assertThat(growthOverIterations(reduce.with("workload.compute", "1s"))).isEqualTo(1);
        assertThat(growthOverIterations(reduce.with("collectives.reduce", "rabenseifner")))
                .isEqualTo(1);
    }

    @Test
    void aTreeNeedsLessMemoryThanAnExchangeAmongAll() {
        assertThat(Simulation.of(ALLREDUCE.with("workload", "bcast")).estimate().memoryBytes())
                .isLessThan(Simulation.of(ALLREDUCE).estimate().memoryBytes());
    }

    /** Measured: it runs in a heap of 500 MiB, and not in one of 384. */
    @Test
    void theEstimateCountsTheQueuesOfARoot() {
        Settings incast = Settings.empty().with("workload", "incast").with("ranks", 1 << 20);
        assertThat(Simulation.of(incast).estimate().memoryBytes() >> 20).isBetween(384L, 500L);
    }

    /** Measured: 79 MB stay alive in step, and 105 MB with this jitter. */
    @Test
    void theEstimateCountsTheEarlyMessagesOfRanksOutOfStep() {
        Settings inStep = ALLREDUCE.with("ranks", 1 << 19).with("workload.iterations", 2);
        Settings jittered = inStep.with("workload.jitter", "50us");
        assertThat(Simulation.of(inStep).estimate().memoryBytes() / 1_000_000).isBetween(72L, 87L);
        assertThat(Simulation.of(jittered).estimate().memoryBytes() / 1_000_000).isBetween(95L, 115L);
    }

    /** Measured: the whole process takes 404 MiB. */
    @Test
    void theEstimateCountsOnlyTheLinksNearTheNodesInUse() {
        Settings bcast = Settings.empty()
                .with("workload", "bcast")
                .with("ranks", 1 << 20)
                .with("machine", "fugaku")
                .with("ranks_per_node", 48);
        assertThat(Simulation.of(bcast).estimate().memoryBytes() >> 20).isBetween(200L, 450L);
    }

    private static long growthOverIterations(Settings once) {
        Settings often = once.with("workload.iterations", 10_000);
        return Simulation.of(often).estimate().memoryBytes()
                / Simulation.of(once).estimate().memoryBytes();
    }

    @Test
    void aListenerStopsTheRun() {
        Result result = Simulation.of(ENDLESS).run((_, _, events) -> events == 0);
        assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(result.blocked()).isEmpty();
    }

    @Test
    void interruptingTheThreadStopsTheRun() {
        Result result = Simulation.of(ENDLESS).run((_, _, _) -> {
            Thread.currentThread().interrupt();
            return true;
        });
        assertThat(Thread.interrupted()).isTrue();
        assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
    }

    @Test
    void aLaterWorkloadReplacesOneOfTheOtherKind() throws IOException {
        Path goal = Files.writeString(folder.resolve("a.goal"), "num_ranks 1\nrank 0 {\ncalc 5\n}\n");
        Settings schedule = ALLREDUCE.with("ranks", 1).with("goal", goal);
        assertThat(Simulation.of(schedule).run().endTimePs()).isEqualTo(5_000);
        Settings builtin = schedule.with("ranks", 2).with("workload", "pingpong");
        assertThat(Simulation.of(builtin).run().messages()).isEqualTo(2);
    }

    @Test
    void allBadInputIsOneException() {
        assertThatThrownBy(() -> Settings.fromFile(folder.resolve("none.yaml")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no such file");
        assertThatThrownBy(() -> Simulation.of(ALLREDUCE.with("rnaks", 4)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("did you mean 'ranks'?");
        Settings tooLong = ALLREDUCE.with("workload.compute", "1000h").with("workload.iterations", 3);
        assertThatThrownBy(() -> Simulation.of(tooLong).run())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("106 days");
    }
}
