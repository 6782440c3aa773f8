package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.Status;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.Resumption;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** A stop that comes after the last event, while the values of {@code workload.data} are being reduced. */
class StoppedDataPassTest {
    @TempDir
    Path log;

    @ParameterizedTest
    @CsvSource({"loggops, conservative", "bulk, sequential", "flow, optimistic"})
    void allEventsAreSaved(String network, String engine) {
        // Hours of reducing follow a few events, so the stop cannot miss it.
        RunSettings settings = RunSettings.empty()
                .with("workload", "{name: allreduce, size: 64GiB, iterations: 20, data: true}", "")
                .with("ranks", "2", "")
                .with("ranks_per_node", "1", "")
                .with("machine", "frontier", "")
                .with("network", network, "")
                .with("engine", engine, "");
        RunReport whole = PreparedRun.of(settings.with("workload.data", "false", ""))
                .run((_, _, _) -> true, false, System.nanoTime());
        RunReport stopped = PreparedRun.of(settings.withText("log", log.toString(), ""))
                .run((fraction, simulatedPs, _) -> simulatedPs < whole.endTimePs(), false, System.nanoTime());
        assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);

        try (Resumption resumption = Resumption.of(log, RunSettings.empty(), Circumstances.PLAIN, false)) {
            assertThat(resumption.savedEvents()).isEqualTo(whole.cost().events());
            assertThat(resumption.notes().getFirst()).startsWith("going on from the checkpoint at the last event");
            RunReport resumed = resumption.run().run((_, _, _) -> false, false, System.nanoTime());
            assertThat(resumed.endTimePs()).isEqualTo(whole.endTimePs());
        }
        assertThat(log.resolve("checkpoint-2")).exists();
    }
}
