package org.rankwarp.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.input.Setting;

/** What only a process of its own can show. */
class ProcessTest {
    @TempDir
    Path folder;

    private static Process start(String heap, String line, Path last) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(line.split(" ")));
        command.add(last.toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder.start();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignalLeavesAnInterruptedResult() throws IOException, InterruptedException {
        Path result = folder.resolve("result.json");
        Process process = start("256m", "run --workload pingpong --set workload.iterations=2e9 --json", result);
        try (BufferedReader err = process.errorReader(UTF_8)) {
            assertThat(err.readLine()).contains("% done");
            process.toHandle().destroy();
            assertThat(process.waitFor()).isEqualTo(128 + 15);
            assertThat(Setting.readYaml(result).get("status").text()).isEqualTo("interrupted");
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void runningOutOfMemoryIsAMessage() throws IOException, InterruptedException {
        Path goal = folder.resolve("large.goal");
        try (Writer out = Files.newBufferedWriter(goal)) {
            out.write("num_ranks 1\nrank 0 {\n");
            for (int i = 0; i < 1_000_000; i++) {
                out.write("l" + i + ": calc " + i + "\n");
            }
            out.write("}\n");
        }
        Process process = start("12m", "run --goal", goal);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(err).contains("RANKWARP_HEAP").doesNotContain("\tat ");
        assertThat(process.waitFor()).isEqualTo(2);
    }
}
