package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.rankwarp.prediction.Runs.NS;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.Settings;

/** Scale-up domains and rails, on eight nodes of two ranks: a rail's leaf serves four nodes, and a domain two. */
class TrainingMachineTest {
    @TempDir
    Path folder;

    /** Each row gives the latency of the route and the time in which a megabyte drains. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3  | seed=1                                               | 400  | 2500
            4  | seed=1                                               | 1000 | 40000
            5  | seed=1                                               | 2000 | 40000
            8  | seed=1                                               | 2000 | 40000
            5  | topology.between_rails=node                          | 1300 | 40000
            4  | topology.between_rails=node                          | 1000 | 40000
            9  | topology.between_rails=node                          | 2300 | 40000
            2  | faults.failed=scale-up links of node 1               | 1000 | 40000
            2  | faults.slow={name: scale-up link from domain 0 to NIC 0 of node 1, bandwidth: 0.5} | 400 | 5000
            """)
    void aMessageFromRankZero(int destination, String change, long latencyNs, long drainNs) {
        Goal goal = new Goal(16).message(0, destination, 1_000_000);
        assertThat(endPs(goal, Runs.with(machine(), change))).isEqualTo((600 + 3 * latencyNs + drainNs) * NS);
    }

    @Test
    void scaleUpLinksAreSharedButNotWithTheFabric() {
        Goal twoToOne = new Goal(16).message(0, 2, 1_000_000).message(1, 2, 1_000_000);
        assertThat(endPs(twoToOne, machine())).isEqualTo((300 + 3 * 400 + 2 * 2500 + 2 * 300) * NS);
        Goal besideTheFabric = new Goal(16).message(0, 2, 1_000_000).message(4, 2, 1_000_000);
        assertThat(endPs(besideTheFabric, machine())).isEqualTo((600 + 3 * 1000 + 40_000) * NS);
    }

    @Test
    void logGopsTakesLAndGFromTheDomainsLinks() {
        Settings loggops = machine().with("network", "loggops");
        assertThat(endPs(new Goal(16).message(0, 2, 10_001), loggops)).isEqualTo((600 + 400 + 25) * NS);
        assertThat(endPs(new Goal(16).message(0, 4, 10_001), loggops)).isEqualTo((600 + 1000 + 400) * NS);
    }

    /** One rank only computes, so its time is its flops over its speed. */
    @Test
    void trainingRunsOnTheAcceleratorAndFeelsASlowNode() {
        Settings training = Runs.with(machine(), "workload=training", "ranks=1", "node.accelerator_speed=200Tflops");
        long endPs = Runs.run(training).endTimePs();
        assertThat(Runs.run(training.with("workload.accelerator_speed", "100Tflops"))
                        .endTimePs())
                .isCloseTo(2 * endPs, withinPercentage(0.01));
        assertThat(Runs.run(training.with("faults.slow", "{name: node 0, speed: 25%}"))
                        .endTimePs())
                .isCloseTo(4 * endPs, withinPercentage(0.01));
    }

    @Test
    void railsMustDivideTheNics() {
        assertThatThrownBy(() -> endPs(new Goal(2), machine().with("topology.rails", 4)))
                .hasMessageContainingAll("topology.rails", "2 NICs");
    }

    private Settings machine() {
        return Runs.with(
                Machines.fatTree(folder, "endpoints_per_switch: 4, children: [4], rails: 2"),
                "network=flow",
                "node.nics=2",
                "node.ranks=2",
                "scale_up={nodes: 2, bandwidth: 400GB/s, latency: 200ns}");
    }

    private long endPs(Goal goal, Settings machine) {
        return Runs.run(goal.settings(machine, folder)).endTimePs();
    }
}
