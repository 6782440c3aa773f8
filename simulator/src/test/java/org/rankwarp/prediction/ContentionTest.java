package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.Result;
import org.rankwarp.Settings;

/**
 * Shared links, worked out on paper. Up to 16 transfers are always solved for exactly, so each case has a larger twin.
 */
@ParameterizedClass
@MethodSource(Networks.WITH_LINKS)
class ContentionTest {
    private static final long MB = 1_000_000;
    private static final long MB_NS = 40_000;

    /** The send overhead, and the request, the reply and the data's latency across one switch. */
    private static final long DRAIN_START_NS = 3300;

    private final String network;

    @TempDir
    Path folder;

    ContentionTest(String network) {
        this.network = network;
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 16, 17, 100})
    void anIncastSharesTheReceiversLink(int senders) {
        Result result =
                run(Runs.with(Machines.flat(folder), "workload=incast", "workload.size=1MB", "ranks=" + (senders + 1)));
        long drainedNs = DRAIN_START_NS + senders * MB_NS;
        assertEnd(result, 0, drainedNs + senders * 300L, 0);
        IntStream.rangeClosed(1, senders).forEach(rank -> assertEnd(result, rank, drainedNs, 0));
    }

    @ParameterizedTest
    @CsvSource({"5, 0.02, 0", "60, 0, 0", "60, 0.02, 0.02"})
    void whenATransferEndsTheOthersSpeedUp(int senders, String tolerance, double allowed) {
        Goal goal = new Goal(senders + 1);
        IntStream.rangeClosed(1, senders).forEach(rank -> goal.message(rank, 0, rank * MB));
        Result result = run(goal, Machines.flat(folder).with("bulk.tolerance", tolerance));
        long endNs = DRAIN_START_NS;
        for (int rank = 1; rank <= senders; rank++) {
            endNs += (senders - rank + 1) * MB_NS;
            assertEnd(result, rank, endNs, allowed);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0.02, 0", "8, 0.02, 0", "30, 0, 0", "30, 0.02, 0.02"})
    void latecomersSlowTheTransfersUnderWay(int half, String tolerance, double allowed) {
        long aloneNs = half * MB_NS;
        Goal goal = new Goal(2 * half + 1);
        for (int rank = 1; rank <= 2 * half; rank++) {
            goal.after(goal.calc(rank, rank <= half ? 0 : aloneNs / 2), goal.send(rank, 0, MB, 0));
            goal.receive(0, rank, MB, 0);
        }
        Result result = run(goal, Machines.flat(folder).with("bulk.tolerance", tolerance));
        // Each group drains half of its bytes alone, and half at half speed.
        for (int rank = 1; rank <= 2 * half; rank++) {
            assertEnd(result, rank, DRAIN_START_NS + (rank <= half ? aloneNs * 3 / 2 : aloneNs * 2), allowed);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40})
    void whatABottleneckedTransferLeavesGoesToItsNeighbour(int copies) {
        Goal goal = new Goal(5 * copies);
        for (int first = 0; first < goal.ranks; first += 5) {
            goal.message(first + 1, first, MB).message(first + 2, first, MB).message(first + 3, first, MB);
            goal.message(first + 3, first + 4, MB);
        }
        Result result =
                run(goal, Runs.with(Machines.flat(folder), "mpi.send_overhead=0ns", "mpi.gap=0ns", "bulk.tolerance=0"));
        // Three share a receiver, so the fourth gets two thirds of its sender's link and not half.
        assertEnd(result, goal.ranks - 1, 3000 + MB_NS * 3 / 2 + 300, 0);
        assertEnd(result, goal.ranks - 2, 3000 + MB_NS * 3, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "4, 1, minimal",
        "4, 2, minimal",
        "32, 4, minimal",
        "4, 2, adaptive",
        "32, 1, adaptive",
        "32, 4, adaptive"
    })
    void aTaperDividesTheBandwidthBetweenLeaves(int perLeaf, int taper, String routing) {
        Settings machine =
                Machines.fatTree(folder, "endpoints_per_switch: " + perLeaf + ", children: [2], taper: " + taper);
        Result result = shift(machine, 2 * perLeaf, perLeaf, routing);
        IntStream.range(0, result.ranks())
                .forEach(rank -> assertEnd(result, rank, 300 + 3 * 2000 + taper * MB_NS + 300, 0));
    }

    @ParameterizedTest
    @CsvSource({"3, minimal", "40, minimal", "3, adaptive", "40, adaptive"})
    void twoGroupsShareTheirOneCableInEachDirection(int perGroup, String routing) {
        Settings machine =
                Machines.dragonfly(folder, "groups: 2, switches_per_group: 1, endpoints_per_switch: " + perGroup);
        Result result = shift(machine, 2 * perGroup, perGroup, routing);
        IntStream.range(0, result.ranks())
                .forEach(rank -> assertEnd(result, rank, 300 + 3 * 1600 + perGroup * MB_NS + 300, 0));

        String busiest = Runs.document(result).replaceFirst("(?s).*\"busiest_links\": \\[(.*?)}.*", "$1");
        assertThat(busiest).contains("\"tier\": \"global\"");
        assertThat(Runs.number(busiest, "bytes")).isEqualTo(perGroup * MB);
        assertThat(Runs.number(busiest, "busy_ps")).isEqualTo(perGroup * MB_NS * Runs.NS);
        assertThat(Runs.number(busiest, "bandwidth_bytes_per_s")).isEqualTo(25_000 * MB);
    }

    /** Up to 128 large transfers are solved for at every change, so there must be more. */
    @ParameterizedTest
    @CsvSource({
        "permutation, 256, 1MB, 100us",
        "halo3d, 64, 256KiB, 20us",
        "alltoallv, 64, 32KiB, 5us",
        "halo3d, 64, 8KiB, 2us"
    })
    void theDefaultToleranceStaysCloseToExactSharingWithFewerSolves(
            String workload, int ranks, String size, String jitter) {
        Settings settings = Runs.with(
                Machines.fatTree(folder, "endpoints_per_switch: 8, children: [32], taper: 2"),
                "ranks=" + ranks,
                "workload=" + workload,
                "workload.size=" + size,
                "workload.jitter=" + jitter,
                "workload.iterations=3");
        Result exact = run(settings.with("bulk.tolerance", 0));
        Result result = Runs.run(settings.with("network", "bulk"));
        assertThat(result.endTimePs()).isCloseTo(exact.endTimePs(), withinPercentage(3));
        if (network.equals("bulk")) {
            assertThat(Runs.number(result, "solves")).isLessThan(Runs.number(exact, "solves"));
        }
    }

    @Test
    void adaptiveRoutingRelievesTheCablesToTheNextGroup() {
        Settings machine = Machines.example(folder).with("ranks_per_node", 4);
        long minimalPs = shift(machine, 4096, 512, "minimal").endTimePs();
        long adaptivePs = shift(machine, 4096, 512, "adaptive").endTimePs();
        // 512 MB leave each group: over 4 cables, or at best over all 28.
        assertThat(minimalPs).isGreaterThan(512 * MB_NS * Runs.NS / 4);
        assertThat(adaptivePs).isBetween(512 * MB_NS * Runs.NS / 28, minimalPs / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"minimal", "adaptive"})
    void aLoneMessageBetweenGroupsTakesAMinimalRoute(String routing) {
        Result result =
                run(new Goal(300).message(0, 299, MB), Machines.example(folder).with("routing", routing));
        // Two endpoint links, a global one, and up to two local ones.
        assertThat(result.endTimePs())
                .isIn(LongStream.of(1600, 1950, 2300)
                        .map(ns -> (600 + 3 * ns + MB_NS) * Runs.NS)
                        .boxed()
                        .toList());
    }

    private Result shift(Settings machine, int ranks, int distance, String routing) {
        return run(Runs.with(
                machine,
                "workload=shift",
                "workload.size=1MB",
                "ranks=" + ranks,
                "workload.distance=" + distance,
                "routing=" + routing));
    }

    private Result run(Settings settings) {
        return Runs.run(settings.with("network", network));
    }

    private Result run(Goal goal, Settings machine) {
        return run(goal.settings(machine, folder));
    }

    /** Besides the allowed fraction, rates and ends are rounded. */
    private static void assertEnd(Result result, int rank, long expectedNs, double allowed) {
        long expectedPs = expectedNs * Runs.NS;
        assertThat(result.rankEndPs(rank))
                .as("rank %d", rank)
                .isCloseTo(expectedPs, within(2 + (long) (expectedPs * (allowed + 1e-8))));
    }
}
