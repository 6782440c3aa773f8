package org.rankwarp.internal.simulator.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;
import org.rankwarp.internal.simulator.calibrate.measured.Trial;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** The measurements are arithmetic on the values below, by the rules of docs/networks.md. All times are in ns. */
class CalibrationTest {
    private static final double LINK = 900;
    private static final double BYTES_PER_NS = 11;
    private static final double REDUCTION_OVERHEAD = 1500;
    private static final double REDUCED_PER_NS = 6;
    private static final long EAGER_BYTES = 8192;

    private static final RunSettings FLAT = RunSettings.empty()
            .with("machine", "frontier", "test")
            .with("nodes", "8", "test")
            .with("topology", "{kind: flat, links.endpoint: {bandwidth: 25GB/s, latency: 500ns}}", "test");

    private static final RunSettings STEPPED = FLAT.with("mpi.send_overhead", "{0B: 400ns, 256B: 3us}", "test")
            .with("mpi.receive_overhead", "{0B: 400ns, 256B: 3us}", "test");

    private static double overhead(long bytes) {
        return bytes < 256 ? 400 : 750;
    }

    private static double message(long bytes) {
        return 2 * overhead(bytes) + (bytes > EAGER_BYTES ? 3 : 1) * 2 * LINK + bytes / BYTES_PER_NS;
    }

    private static Measurement row(Trial trial, double timeNs) {
        return new Measurement(trial, 1e3 * timeNs, "paper", 1);
    }

    private static List<Measurement> pingPongsAndAllreduces(double noise, long seed) {
        Random random = new Random(seed);
        List<Measurement> rows = new ArrayList<>();
        for (long bytes = 4; bytes <= 1 << 22; bytes *= 2) {
            double step = message(bytes) + REDUCTION_OVERHEAD + bytes / REDUCED_PER_NS;
            rows.add(row(Trial.pingPong(bytes), message(bytes) * (1 + noise * random.nextGaussian())));
            rows.add(row(
                    Trial.allreduce(bytes, 4, "", "recursive-doubling"),
                    2 * step * (1 + noise * random.nextGaussian())));
        }
        return rows;
    }

    private static double value(Fit fit, String name) {
        String text = fit.values().stream()
                .filter(value -> value.name().equals(name))
                .findFirst()
                .orElseThrow()
                .after();
        return text.endsWith("/s") ? Quantities.bytesPerS(text) / 1e9 : Quantities.timePs(text) / 1e3;
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0.1", "0.01, 1, 10", "0.01, 7, 10"})
    void givesTheParametersBack(double noise, long seed, double percent) {
        Fit fit = new Calibration(FLAT).fit(pingPongsAndAllreduces(noise, seed), Set.of());

        // Noise can pass for a small step, as it does once with the seed 7.
        assertThat(fit.values())
                .hasSizeLessThanOrEqualTo(noise == 0 ? 7 : 8)
                .extracting(Fit.Value::name)
                .contains(
                        "overhead",
                        "overhead from 256B",
                        "latency",
                        "bandwidth",
                        "reduction_overhead",
                        "reduction_rate",
                        "eager_limit");
        assertThat(value(fit, "overhead")).isCloseTo(400, withinPercentage(percent));
        assertThat(value(fit, "overhead from 256B")).isCloseTo(750, withinPercentage(percent));
        assertThat(value(fit, "latency")).isCloseTo(LINK, withinPercentage(percent / 2));
        assertThat(value(fit, "bandwidth")).isCloseTo(BYTES_PER_NS, withinPercentage(percent / 2));
        assertThat(value(fit, "reduction_overhead")).isCloseTo(REDUCTION_OVERHEAD, withinPercentage(percent / 2));
        assertThat(value(fit, "reduction_rate")).isCloseTo(REDUCED_PER_NS, withinPercentage(percent / 2));
        assertThat(fit.settings()).containsEntry("mpi.eager_limit", "8KiB");
        assertThat(fit.confounded()).isEmpty();
        assertThat(fit.medianError()).isLessThan(noise + 0.001);
    }

    @Test
    void smallPingPongsCannotTellLatencyFromOverheadUnlessOneIsHeld() {
        List<Measurement> rows = new ArrayList<>();
        for (long bytes = 1; bytes <= 4096; bytes *= 4) {
            rows.add(row(Trial.pingPong(bytes), 2600 + bytes / BYTES_PER_NS));
        }
        Fit open = new Calibration(FLAT).fit(rows, Set.of());
        assertThat(open.confounded()).containsExactly(List.of("overhead", "latency"));
        assertThat(value(open, "overhead") + value(open, "latency")).isCloseTo(1300, withinPercentage(0.1));
        assertThat(open.unfelt()).contains("gap", "reduction_rate");

        Fit held = new Calibration(FLAT).fit(rows, Set.of("latency"));
        assertThat(held.confounded()).isEmpty();
        assertThat(value(held, "overhead")).isCloseTo(800, withinPercentage(0.1));
        assertThat(held.settings()).doesNotContainKey("topology.links.endpoint.latency");
    }

    @Test
    void allreducesOfOneAlgorithmCannotTellBandwidthFromReductionRate() {
        List<Measurement> rows = pingPongsAndAllreduces(0, 0).stream()
                .filter(row -> row.trial().isCollective() && row.trial().sizeBytes() > 16384)
                .toList();
        Fit fit = new Calibration(FLAT).fit(rows, Set.of("steps"));
        assertThat(fit.confounded()).contains(List.of("bandwidth", "reduction_rate"));
        assertThat(fit.worstError()).isLessThan(0.002);
    }

    @Test
    void aStreamGivesTheGap() {
        List<Measurement> rows = new ArrayList<>();
        for (long bytes = 1; bytes <= 1024; bytes *= 4) {
            double one = 2 * 400 + 2 * 500 + bytes / 25.0;
            rows.add(row(Trial.pingPong(bytes), one));
            rows.add(row(new Trial(Trial.BANDWIDTH, bytes, 2, 1, "", "", 16, false), 15 * 650 + one + 1800 + 4 / 25.0));
        }
        Fit fit = new Calibration(FLAT).fit(rows, Set.of("latency", "bandwidth"));
        assertThat(value(fit, "gap")).isCloseTo(650, withinPercentage(0.1));
        assertThat(value(fit, "overhead")).isCloseTo(400, withinPercentage(0.1));
    }

    @Test
    void ranksOfOneNodeGiveItsInside() {
        List<Measurement> rows = new ArrayList<>();
        for (long bytes = 1; bytes <= 16384; bytes *= 4) {
            rows.add(row(new Trial(Trial.PINGPONG, bytes, 2, 2, "", "", 1, false), 600 + 120 + bytes / 9.0));
        }
        Fit fit = new Calibration(FLAT).fit(rows, Set.of("overhead"));
        assertThat(fit.settings()).containsOnlyKeys("node.inside.latency", "node.inside.bandwidth");
        assertThat(value(fit, "inside_latency")).isCloseTo(120, withinPercentage(0.5));
        assertThat(value(fit, "inside_bandwidth")).isCloseTo(9, withinPercentage(0.1));
    }

    /** Two rows are too few for a step, and no single overhead gives both. The latency is what is wrong. */
    @Test
    void aTableThatTheRowsCannotGiveBackIsKept() {
        Fit fit = new Calibration(STEPPED).fit(twoPingPongs(600), Set.of("bandwidth"));

        assertThat(fit.kept()).containsExactly("overhead");
        assertThat(fit.settings()).containsOnlyKeys("topology.links.endpoint.latency");
        assertThat(value(fit, "latency")).isCloseTo(600, withinPercentage(0.1));
    }

    @Test
    void aMachineThatNoFitImprovesStaysAsItIs() {
        Fit fit = new Calibration(STEPPED).fit(twoPingPongs(500), Set.of("bandwidth", "latency"));

        assertThat(fit.settings()).isEmpty();
        assertThat(fit.worstError()).isLessThan(1e-6);
    }

    @Test
    void aFittedTableLeavesNoRowOfTheUsersOwn() {
        RunSettings own = FLAT.with("mpi.send_overhead", "{0B: 1us, 2KiB: 9us}", "test");
        Fit fit = new Calibration(own).fit(pingPongsAndAllreduces(0, 0), Set.of());

        assertThat(fit.worstError()).isLessThan(0.002);
    }

    private static List<Measurement> twoPingPongs(double link) {
        return List.of(
                row(Trial.pingPong(8), 2 * 400 + 2 * link + 8 / 25.0),
                row(Trial.pingPong(512), 2 * 3000 + 2 * link + 512 / 25.0));
    }

    @Test
    void findsWhereAVectorOutgrowsACache() {
        List<Measurement> rows = new ArrayList<>();
        for (long bytes = 1 << 15; bytes <= 1 << 26; bytes *= 2) {
            double reduction = 100 + bytes / (bytes < 1 << 21 ? 20.0 : 5.0);
            rows.add(row(Trial.allreduce(bytes, 2, "", "recursive-doubling"), 600 + 3000 + bytes / 25.0 + reduction));
        }
        Fit fit = new Calibration(FLAT).fit(rows, Set.of("overhead", "latency", "bandwidth"));
        assertThat(fit.settings()).containsEntry("node.reduction_rate", "{0B: 20GB/s, 2MiB: 5GB/s}");
    }
}
