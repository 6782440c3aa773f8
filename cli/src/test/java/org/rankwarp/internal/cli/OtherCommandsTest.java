package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankwarp.internal.cli.command.Commands;
import org.rankwarp.internal.cli.syntax.Syntax;

class OtherCommandsTest {
    static Stream<String> commands() {
        return Commands.syntaxes().stream().map(Syntax::command);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandIsListedAndHasHelpWithExamples(String command) {
        assertThat(Invocation.of("--help").out()).contains("\n  " + command + " ");
        Invocation help = Invocation.of(command + " --help");
        assertThat(help.exitCode()).isZero();
        assertThat(help.out()).contains("Usage: rankwarp " + command, "Examples:", "  rankwarp " + command + " ");
        assertThat(Invocation.of("help " + command)).isEqualTo(help);
    }

    @Test
    void withoutACommandTheUsageIsAnError() {
        assertThat(Invocation.of(""))
                .isEqualTo(new Invocation(2, "", Invocation.of("--help").out()));
    }

    @Test
    void printsItsVersion() {
        assertThat(Invocation.of("--version").out()).matches("rankwarp \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void checkEstimatesWithoutRunning() {
        Invocation check =
                Invocation.of("check --workload pingpong --set workload.iterations=1e9 --set workload.size=8B");
        assertThat(check.exitCode()).isZero();
        assertThat(check.out()).contains("2,000,000,000", "Lookahead  4 us", "Memory", "Wall time");
    }

    @Test
    void listsPresetsWorkloadsAndBackEnds() {
        assertThat(Invocation.of("machines").out()).contains("frontier", "aurora", "fugaku", "summit", "lumi");
        assertThat(Invocation.of("machines Aurora").out()).contains("10,624 nodes", "sourced: ", "assumed: ");
        assertThat(Invocation.of("workloads").out()).contains("halo3d: ", "workload.jitter=", "collectives.allreduce");
        assertThat(Invocation.of("workloads allreduce").out()).contains("ring").doesNotContain("halo3d");
        assertThat(Invocation.of("devices").out()).contains("scalar", "vector", "default");
    }

    @Test
    void pholdGivesOneAnswerOnBothEngines() {
        String phold = "phold --lps 1000 --end 200 --quiet --json - ";
        Invocation sequential = Invocation.of(phold + "--engine sequential");
        Invocation parallel = Invocation.of(phold + "--threads 3 --set engine.parallel_threshold=0");
        assertThat(parallel.field("digest")).isEqualTo(sequential.field("digest"));
        assertThat(parallel.field("cross_thread_events")).isNotEqualTo("0");
        // An event follows every two units on average.
        assertThat(Long.parseLong(sequential.field("events"))).isCloseTo(1000 * 200 / 2, withinPercentage(2));
    }
}
