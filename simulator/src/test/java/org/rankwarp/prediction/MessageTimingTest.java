package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Status;

/** Messages that have the links to themselves. */
@ParameterizedClass
@MethodSource(Networks.WITH_LINKS)
class MessageTimingTest {
    private final String network;

    @TempDir
    Path folder;

    MessageTimingTest(String network) {
        this.network = network;
    }

    @ParameterizedTest
    @CsvSource({
        "0, 300000, 1600000",
        "1000, 300000, 1640000",
        "16384, 300000, 2255360",
        "16385, 3955400, 4255400",
        "1000000, 43300000, 43600000",
        "5000000000, 200003300000, 200003600000"
    })
    void betweenTwoNodesOfOneSwitch(long sizeBytes, long senderPs, long receiverPs) {
        Result result = run(new Goal(2).message(0, 1, sizeBytes), Machines.example(folder));
        assertThat(Runs.rankEndsPs(result)).containsExactly(senderPs, receiverPs);
        assertThat(result.bytes()).isEqualTo(sizeBytes);
    }

    @ParameterizedTest
    @CsvSource({
        "1000, 10000, 300, 10300",
        "1000, 1320, 300, 1640",
        "1000000, 10000, 52000, 52300",
        "1000000, 5000000000, 5000042000, 5000042300"
    })
    void onlyALargeSendWaitsForALateReceiver(long sizeBytes, long delayNs, long senderNs, long receiverNs) {
        Goal goal = new Goal(2);
        goal.send(0, 1, sizeBytes, 0);
        goal.after(goal.calc(1, delayNs), goal.receive(1, 0, sizeBytes, 0));
        assertEndsNs(run(goal, Machines.flat(folder)), senderNs, receiverNs);
    }

    @Test
    void aTransferOfSecondsIsOffByAPicosecondAtMost() {
        Result result = run(new Goal(2).message(0, 1, 200_000_000_000L), Machines.flat(folder));
        assertThat(result.endTimePs()).isCloseTo(8_000_003_600_000L, within(1L));
    }

    @Test
    void aNicStartsOneMessagePerGap() {
        Goal goal = new Goal(4).message(0, 1, 1000).message(0, 2, 1000).message(0, 3, 1000);
        assertEndsNs(run(goal, Machines.flat(folder), "mpi.gap=2us"), 900, 1640, 3640, 5640);
        assertEndsNs(run(goal, Machines.flat(folder)), 900, 1640, 1940, 2240);
    }

    @Test
    void theGapBelongsToTheNicAndNotTheRank() {
        Goal goal = new Goal(4).message(0, 2, 1000).message(1, 3, 1000);
        Settings machine = Runs.with(Machines.flat(folder), "mpi.gap=2us", "ranks_per_node=2");
        assertEndsNs(run(goal, machine), 300, 300, 1640, 3640);
        assertEndsNs(run(goal, machine, "node.nics=2"), 300, 300, 1640, 1640);
    }

    @Test
    void insideANodeItsOwnLatencyAndBandwidthApply() {
        Settings machine = Machines.flat(folder).with("ranks_per_node", 2);
        assertEndsNs(run(new Goal(2).message(0, 1, 1000), machine), 300, 300 + 300 + 25 + 300);
        assertEndsNs(run(new Goal(2).message(0, 1, 1_000_000), machine), 300 + 900 + 25_000, 300 + 900 + 25_000 + 300);
    }

    @Test
    void overheadsMayDependOnTheSize() {
        Settings machine = Machines.flat(folder).with("mpi.send_overhead", "{0B: 100ns, 1000B: 900ns}");
        assertEndsNs(run(new Goal(4).message(0, 1, 975).message(2, 3, 1000), machine), 100, 1439, 900, 2240);
    }

    @Test
    void eachStepOfAReductionPaysForItsBytes() {
        Result result = run(Runs.with(
                Machines.flat(folder),
                "ranks=8",
                "workload=allreduce",
                "workload.size=1000B",
                "collectives.allreduce=recursive-doubling"));
        assertThat(Runs.rankEndsPs(result)).containsOnly(3 * (1640 + 1000) * Runs.NS);
    }

    @ParameterizedTest
    @CsvSource({"16000, 2240", "1000000, 43600"})
    void theFirstReceiveGetsTheLargeMessageThoughASmallOneArrivesSooner(long sizeBytes, long receivedNs) {
        Goal goal = new Goal(2);
        goal.send(0, 1, sizeBytes, 0);
        goal.send(0, 1, 0, 0);
        Goal.Op first = goal.receive(1, Goal.ANY, sizeBytes, Goal.ANY);
        goal.receive(1, Goal.ANY, sizeBytes, Goal.ANY);
        goal.after(first, goal.add(1, Goal.Kind.CALC, 1_000_000, 0, 0, 1, 0));
        assertThat(run(goal, Machines.flat(folder)).rankEndPs(1)).isEqualTo((receivedNs + 1_000_000) * Runs.NS);
    }

    @Test
    void logGopsTakesItsParametersFromTheMachine() {
        Settings machine = Machines.fatTree(folder, "endpoints_per_switch: 4, children: [2]")
                .with("network", "loggops");
        // o + L + o + (size - 1) G, over two links and over four. A large send ends at o + 2 L.
        Goal goal = new Goal(6).message(0, 1, 1001).message(2, 4, 1001).message(3, 5, 100_001);
        assertEndsNs(Runs.run(goal.settings(machine, folder)), 300, 1640, 300, 4300, 2640, 6600);
    }

    @ParameterizedTest
    @CsvSource({"4x4, 6, 24", "2x8, 8, 22"})
    void rowsAndColumnsOfAnFftFollowEachOther(String grid, int rounds, int kilobytes) {
        Result result = run(Runs.with(
                Machines.flat(folder),
                "ranks=16",
                "workload=fft3d",
                "workload.grid=" + grid,
                "workload.size=16kB",
                "collectives.alltoall=pairwise"));
        assertThat(Runs.rankEndsPs(result)).containsOnly((rounds * 1600L + kilobytes * 40L) * Runs.NS);
        assertThat(result.messages()).isEqualTo(16L * rounds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pairwise", "scattered", "linear"})
    void ranksThatDriftApartKeepRowsAndColumnsApart(String algorithm) {
        Result result = run(Runs.with(
                Machines.flat(folder),
                "ranks=15",
                "workload=fft3d",
                "workload.grid=3x5",
                "workload.size=60kB",
                "workload.iterations=4",
                "workload.jitter=50us",
                "collectives.alltoall=" + algorithm));
        assertThat(result.status()).isEqualTo(Status.FINISHED);
        assertThat(result.warnings()).isEmpty();
        assertThat(result.bytes()).isEqualTo(4 * 15 * (2 * 20_000 + 4 * 12_000));
    }

    private Result run(Settings settings) {
        return Runs.run(settings.with("network", network));
    }

    private Result run(Goal goal, Settings machine, String... changes) {
        return run(goal.settings(Runs.with(machine, changes), folder));
    }

    private static void assertEndsNs(Result result, long... endsNs) {
        assertThat(Runs.rankEndsPs(result))
                .isEqualTo(Arrays.stream(endsNs).map(ns -> ns * Runs.NS).toArray());
    }
}
