package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.input.Setting;

class RunCommandTest {
    private static final String PINGPONG = "run --workload pingpong --set workload.size=8B";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void theSummaryTellsTimeModelsAndCost() {
        Invocation run = Invocation.of("run --workload allreduce -np 2^4 --set workload.size=8B");
        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).isEmpty();
        // Four rounds of 5,542 ns.
        assertThat(run.out())
                .contains("allreduce on 16 ranks", "22.17 us", "slowest: rank 0", "recursive-doubling", "a second");
        assertThat(Invocation.of("run --machine frontier --workload incast -n 32")
                        .out())
                .contains("Busiest links", "adaptive", "dragonfly", "bulk");
    }

    @Test
    void jsonOnStandardOutputIsPureAndHasTheAgreedFields() {
        Invocation run = Invocation.of(PINGPONG + " --json - --per-rank --threads 3");
        assertThat(run.err()).contains("Predicted time");
        assertThat(run.document().keys())
                .contains("digest", "events", "backend", "wall_s", "loop_s", "version", "inputs", "settings");
        assertThat(List.of(
                        "format",
                        "status",
                        "ranks",
                        "end_time_ps",
                        "messages",
                        "bytes",
                        "engine",
                        "threads",
                        "network"))
                .map(run::field)
                .containsExactly("1", "finished", "2", "11084000", "2", "16", "conservative", "3", "loggops");
        // Rank 1 has the message at 5,542 ns, and spends o on its reply.
        assertThat(run.document().get("rank_end_ps").toPlain()).isEqualTo(List.of("11084000", "7042000"));
        assertThat(Invocation.of(PINGPONG + " --json - --quiet").document().keys())
                .doesNotContain("rank_end_ps");
    }

    @Test
    void optionsOverrideTheFileAndTheLaterOptionCounts() throws IOException {
        Path runFile = file("run.yaml", "workload: barrier\nranks: 3\nengine: sequential\nloggops: {L: 7, o: 5}\n");
        Invocation run = Invocation.of(
                "run -q --json - --ranks 5 --set ranks=6 --ranks=7 --set engine.parallel_threshold=0 --loggops O=2",
                runFile);
        assertThat(run.field("ranks")).isEqualTo("7");
        assertThat(run.field("engine")).isEqualTo("sequential");
        assertThat(run.document().get("settings").get("loggops").toPlain())
                .isEqualTo(Map.of("L", "7", "o", "5", "O", "2"));
    }

    @Test
    void theSettingsOfAResultRepeatTheRunFromAnotherFolder() throws IOException {
        file("m.yaml", "extends: lumi\nmpi: {gap: 20ns}\n");
        file("hosts", "0:4\n300:4\n7:4\n");
        Path runFile = file("run.yaml", """
                machine: m.yaml
                ranks: 12
                placement: {hostfile: hosts}
                workload: {name: permutation, size: 1MiB, compute: 2us, jitter: 1us}
                """);
        Invocation first = Invocation.of(
                "run -q --json - --seed 9007199254740993 --set routing=valiant --set mpi.eager_limit=1KiB", runFile);
        assertThat(((Map<?, ?>) first.document().get("inputs").toPlain())).isNotEmpty();
        assertThat(first.out()).contains("m.yaml\": \"sha256:", "hosts\": \"sha256:", "run.yaml\": \"sha256:");

        String settings = first.out().substring(first.out().indexOf("\"settings\":") + "\"settings\":".length());
        Path saved = Files.createDirectory(folder.resolve("elsewhere")).resolve("again.json");
        Files.writeString(saved, settings.substring(0, settings.lastIndexOf('}')));
        Invocation again = Invocation.of("run -q --json -", saved);
        assertThat(again.field("digest")).isEqualTo(first.field("digest"));
        assertThat(again.document().get("settings").toPlain())
                .isEqualTo(first.document().get("settings").toPlain());
        assertThat(Invocation.of("run -q --json - --seed 2", saved).field("digest"))
                .isNotEqualTo(first.field("digest"));
    }

    @Test
    void aResultFileReplacesTheOldOneAndLeavesNothingElse() throws IOException {
        Path result = file("result.json", "old");
        assertThat(Invocation.of("run --workload nonsense -n 2 --json", result).exitCode())
                .isEqualTo(2);
        assertThat(Invocation.of("check --workload pingpong --json", result).exitCode())
                .isZero();
        assertThat(result).hasContent("old");

        assertThat(Invocation.of(PINGPONG + " --quiet --json", result)).isEqualTo(new Invocation(0, "", ""));
        assertThat(Setting.readYaml(result).get("status").text()).isEqualTo("finished");
        assertThat(folder.toFile().list()).containsExactly("result.json");
    }

    @Test
    void aDeadlockSaysWhoWaitsAndStillGivesAResult() throws IOException {
        Path goal = file("stuck.goal", """
                num_ranks 2
                rank 0 {
                recv 8b from 1 tag 41
                }
                rank 1 {
                send 8b to 0 tag 42
                }
                """);
        Invocation run = Invocation.of("run --quiet --json - --goal", goal);
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.field("status")).isEqualTo("deadlock");
        assertThat(run.field("unreceived_messages")).isEqualTo("1");
        assertThat(run.err()).contains("deadlock: 1 of 2 ranks", "tag 41", "1 message was never received", "tag 42");
    }

    @Test
    void aRunThatSimulatedNothingSaysSo() throws IOException {
        Invocation run = Invocation.of("run --goal", file("empty.goal", "num_ranks 1\nrank 0 {\n}\n"));
        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).contains("simulated nothing");
    }

    @Test
    void aScheduleBringsItsOwnRankCount() throws IOException {
        Invocation run = Invocation.of("run -n 4 --goal", file("one.goal", "num_ranks 1\nrank 0 {\ncalc 1\n}\n"));
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("--ranks: ranks: ", "a schedule for 1 ranks, not 4");
    }

    @Test
    void aSlipInARunFileNamesItsLine() throws IOException {
        Path runFile = file("run.yaml", "ranks: 4\nworkload:\n  name: halo3d\n  sise: 8B\n");
        assertThat(Invocation.of("check", runFile).err())
                .startsWith("rankwarp: " + runFile + ":4: workload.sise: unknown setting (did you mean 'size'?)");
    }
}
