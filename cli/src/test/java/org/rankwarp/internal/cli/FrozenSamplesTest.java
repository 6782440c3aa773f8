package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.sweep.store.Json;

/** Opens copies of the files of format 1. DamagedLogTest has the stopped log, and RecordingTest the recording. */
class FrozenSamplesTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void rewriteIfAskedTo(@TempDir Path scratch) throws IOException {
        FrozenSamples.rewriteIfAskedTo(scratch);
    }

    @BeforeEach
    void copy() throws IOException {
        try (Stream<Path> files = Files.walk(FrozenSamples.FOLDER)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(FrozenSamples.FOLDER.relativize(file)));
            }
        }
    }

    @Test
    void aMachineTimesAMessageByItsValues() {
        Invocation run = finished(
                "run -q --json - --workload pingpong --set workload.size=1000B --machine", file("machine.yaml"));
        // There and back: two overheads, two links, and 1,000 B at 10 GB/s.
        assertThat(run.field("end_time_ps")).isEqualTo(Long.toString(2 * (300 + 200 + 2 * 500 + 100) * 1000));
    }

    @Test
    void aRunFileRunsItsSkeleton() {
        Invocation run = finished("run -q --json -", file("run.yaml"));
        // Of 8 ranks: two halos, two passes, an allreduce of three rounds and a broadcast.
        assertThat(run.field("messages")).isEqualTo(Integer.toString(2 * 16 + 2 * 8 + 3 * 8 + 7));
        assertThat(run.field("bytes")).isEqualTo(Integer.toString(2 * 16 * 100 + 8 * (10 + 20) + 24 * 8 + 7 * 1000));
    }

    @Test
    void aResultIsReportedAndItsSettingsRepeatTheRun() throws IOException {
        Setting stored = Setting.readYaml(file("result.json"));
        finished("report", file("result.json"), "--out", file("page.html"));
        assertThat(Files.readString(file("page.html")))
                .contains("\"digest\":\"" + stored.get("digest").text(), "\"traffic_bytes\":");

        Path settings = Files.writeString(
                file("again.yaml"), Json.text(stored.get("settings").toPlain()));
        Setting again = finished("run -q --per-rank --json -", settings, "--report", file("page.html"))
                .document();
        assertThat(again.get("messages").text()).isEqualTo("8");
        assertHasAllFields(again, stored, "");
    }

    @Test
    void aSweepIsReportedAndGoesOn() throws IOException {
        // There and back, each way o + L + o and 2 ns for each byte but the first.
        List<String> timesPs = List.of("2400000", "4400000");
        finished("report", file("sweep"), "--out", file("page.html"));
        assertThat(Files.readString(file("page.html")))
                .contains("\"figures\":[2," + timesPs.get(0), "\"figures\":[2," + timesPs.get(1));

        List<String> columns = SweepTable.in(file("sweep")).header();
        finished("sweep -q", file("sweep.yaml"), "--out", file("sweep"));
        assertThat(SweepTable.in(file("sweep")).column("end_time_ps")).isEqualTo(timesPs);
        assertThat(SweepTable.in(file("sweep")).header()).containsAll(columns);
    }

    @Test
    void anEndedLogOfAProgramIsShownAndGivesItsResult() throws IOException {
        Path log = FrozenSamples.unpack(file("ended-log.zip"), file("log"));
        assertThat(finished("log show --rank 1", log).out().lines())
                .filteredOn(line -> line.contains(", in "))
                .extracting(line -> line.substring(line.lastIndexOf(", in ") + ", in ".length()))
                .containsSubsequence(("barrier bcast reduce allreduce gather gatherv scatter scatterv allgather"
                                + " allgatherv alltoall alltoallv reduce_scatter reduce_scatter_block scan exscan")
                        .split(" "));
        assertThat(finished("resume --json -", log).out()).isEqualTo(Files.readString(log.resolve("result.json")));
        // All its files are read, the measured times too, before it looks for the program where that once lay.
        assertThat(Invocation.of("log verify", log).err()).contains("Program.java");
    }

    /** A newer file may well have keys that are unknown here, and must be refused for its format, not for those. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            machine.yaml     | run.yaml    | check
            skeleton.yaml    | run.yaml    | check
            run.yaml         | run.yaml    | check
            sweep.yaml       | sweep.yaml  | sweep --check
            result.json      | result.json | report --out PAGE
            sweep/sweep.json | sweep       | report --out PAGE
            sweep/sweep.json | sweep       | sweep SWEEP --out
            """)
    void aNewerFormatIsRefusedAsThat(String changed, String operand, String command) throws IOException {
        String newer = Files.readString(file(changed))
                .replaceFirst("^format: 1", "format: 2\nnovelty: 1")
                .replaceFirst("\"format\" ?: ?1", "\"format\": 2, \"novelty\": 1");
        Files.writeString(file(changed), newer);
        String line = command.replace("PAGE", file("page.html").toString())
                .replace("SWEEP", file("sweep.yaml").toString());

        Invocation refused = Invocation.of(line, file(operand));
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains(changed).containsPattern("format 1\\b.*\\b2\\b");
        assertThat(Files.readString(file(changed))).isEqualTo(newer);
    }

    /** Scripts read these fields, so none may go. */
    private static void assertHasAllFields(Setting now, Setting stored, String path) {
        assertThat(now.isPresent()).as(path).isTrue();
        if (stored.isMap()) {
            stored.keys().forEach(key -> assertHasAllFields(now.get(key), stored.get(key), path + "/" + key));
        } else if (stored.isList() && !stored.items().isEmpty()) {
            assertHasAllFields(now.items().getFirst(), stored.items().getFirst(), path + "/0");
        }
    }

    private Path file(String name) {
        return folder.resolve(name);
    }

    private static Invocation finished(String line, Object... more) {
        Invocation call = Invocation.of(line, more);
        assertThat(call.exitCode()).as(call.err()).isZero();
        return call;
    }
}
