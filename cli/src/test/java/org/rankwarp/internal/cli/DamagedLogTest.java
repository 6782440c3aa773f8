package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Works on a log of format 1, which every later version must open: an allreduce of 8 B on 64 ranks, 1,000 times over,
 * that was stopped by SIGTERM. It holds the events of ranks 0 and 1, and a checkpoint.
 */
class DamagedLogTest {
    /** Each of the 6 steps takes o + L + o + 7 G, with LogGOPSim's defaults. */
    private static final long END_PS = 1000L * 6 * (1500 + 2500 + 1500 + 7 * 6) * 1000;

    private static final String QUEUE = "events-1-0-0/";

    @TempDir
    Path log;

    @BeforeEach
    void unpack() throws IOException {
        FrozenSamples.unpack(FrozenSamples.STOPPED_LOG, log);
    }

    @Test
    void aLogOfFormatOneIsShownVerifiedAndResumed() {
        assertThat(Invocation.of("log show --rank 1 --until 4us", log).out().lines())
                .containsExactly(
                        "0.000000 us  rank 1 sends 8 B to rank 0 and posts a receive from rank 0, in allreduce",
                        "4.000000 us  rank 1 is offered 8 B by rank 0, in allreduce");
        assertThat(Invocation.of("log verify", log).exitCode()).isZero();
        assertResumes("going on from the checkpoint");
    }

    @Test
    void aTornTailIsDropped() throws IOException {
        String before = Invocation.of("log show", log).out();
        Files.write(log.resolve(QUEUE + "index"), new byte[70], StandardOpenOption.APPEND);
        Files.writeString(log.resolve("progress.json.part"), "{\"form");
        Files.write(Files.createDirectory(log.resolve("checkpoint-2")).resolve("part-0"), new byte[9]);
        Files.write(Files.createDirectory(log.resolve("events-1-0-1")).resolve("index"), new byte[48 + 7]);
        assertThat(Invocation.of("log show", log).out()).isEqualTo(before);
        assertResumes("going on from the checkpoint");
    }

    @ParameterizedTest
    @CsvSource({
        "log.json, 0.5, log.json",
        "progress.json, 0.3, progress.json",
        "checkpoint-1/checkpoint.json, 0.5, checkpoint.json",
        "checkpoint-1/part-0, 0, part-0",
        "checkpoint-1/part-0, 0.5, part-0",
        "checkpoint-1/part-0, 0.999, part-0",
        "events-1-0-0/index, 0.2, index",
        "events-1-0-0/19700101F.cq4, 0, events-1-0-0",
        "events-1-0-0/19700101F.cq4, 0.0001, events-1-0-0",
        "events-1-0-0/19700101F.cq4, 0.051, events-1-0-0",
        "events-1-0-0/19700101F.cq4, 0.9, events-1-0-0",
        "events-1-0-0/metadata.cq4t, 0.001, events-1-0-0"
    })
    void aFlippedByteIsNamed(String name, double place, String named) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(log.resolve(name).toFile(), "rw")) {
            long at = (long) (file.length() * place);
            file.seek(at);
            int old = file.read();
            file.seek(at);
            file.write(old ^ 0x10);
        }
        assertRefused(named, "damaged");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "log.json",
                "progress.json",
                "checkpoint-1/checkpoint.json",
                "checkpoint-1/part-0",
                QUEUE + "index",
                QUEUE + "19700101F.cq4",
                QUEUE + "metadata.cq4t"
            })
    void aMissingFileIsNamed(String name) throws IOException {
        Files.delete(log.resolve(name));
        assertRefused(name, "is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint-1/part-0", QUEUE + "index", QUEUE + "19700101F.cq4"})
    void aFileThatIsCutShortIsNamedAndTheRunCanStartAgain(String name) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(log.resolve(name).toFile(), "rw")) {
            file.setLength(file.length() / 30);
        }
        assertRefused(name, "damaged");
        assertResumes("starts again", "--from-start");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunCanStartAgainWhateverHasBecomeOfItsProgress(boolean isMissing) throws IOException {
        Files.writeString(log.resolve("progress.json"), "");
        if (isMissing) {
            Files.delete(log.resolve("progress.json"));
        }
        assertResumes("starts again", "--from-start");
    }

    @Test
    void aChangedPresetIsNamed(@TempDir Path other) throws IOException {
        Invocation.of("run -q --workload pingpong --machine frontier --log", other);
        // As if an earlier rankwarp had had another value.
        Path manifest = other.resolve("log.json");
        String text = Files.readString(manifest);
        String body = text.substring(0, text.lastIndexOf(",\n")).replaceFirst("(\"eager_limit\" : )\"[^\"]*", "$1\"7B");
        CRC32C crc = new CRC32C();
        crc.update(body.getBytes(StandardCharsets.UTF_8));
        Files.writeString(manifest, body + ",\n  \"crc32c\" : \"%08x\"\n}\n".formatted(crc.getValue()));
        for (String command : List.of("log verify", "resume --from-start")) {
            assertThat(Invocation.of(command, other).err()).contains("has changed", "mpi.eager_limit was 7B");
        }
    }

    @Test
    void aNewerFormatIsNamed() throws IOException {
        Path manifest = log.resolve("log.json");
        Files.writeString(manifest, Files.readString(manifest).replace("\"format\" : 1", "\"format\" : 2"));
        assertRefused("format 2", "newer");
    }

    @Test
    void aChangedInputIsNamed(@TempDir Path other) throws IOException {
        Path schedule = Files.writeString(other.resolve("a.goal"), "num_ranks 1\nrank 0 {\nl1: calc 5\n}\n");
        Invocation.of("run -q --goal", schedule, "--log", other.resolve("log"));
        Files.writeString(schedule, Files.readString(schedule).replace('5', '6'));
        assertThat(Invocation.of("log verify", other.resolve("log")).err()).contains("a.goal", "has changed");
    }

    private void assertRefused(String... words) {
        for (String command : List.of("log verify", "resume")) {
            Invocation refused = Invocation.of(command, log);
            assertThat(refused.exitCode()).as(command + ": " + refused.err()).isEqualTo(2);
            assertThat(refused.err()).contains(words);
        }
    }

    private void assertResumes(String note, Object... options) {
        Invocation resumed = Invocation.of("resume -q --json - " + log, options);
        assertThat(resumed.err()).contains(note);
        assertThat(resumed.field("end_time_ps")).isEqualTo(Long.toString(END_PS));
        assertThat(Invocation.of("log verify", log).out()).startsWith("No difference in 24,000 events");
    }
}
