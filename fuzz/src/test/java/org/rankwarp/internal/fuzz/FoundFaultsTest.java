package org.rankwarp.internal.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.fuzz.targets.Disk;
import org.rankwarp.internal.fuzz.targets.Target;
import org.rankwarp.internal.fuzz.targets.Targets;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.workloads.trace.TraceInChunks;

/** The right answers to the kinds of input that have once had wrong ones. */
class FoundFaultsTest {
    private static final String MARK = "\u00fe|\u00fd|";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,001         | expected a whole number
            1\u0663       | expected a whole number
            9999^99       | is out of range
            """)
    void aCountIsNotGuessed(String text, String problem) {
        assertThatThrownBy(() -> Quantities.count(text)).hasMessageContaining(problem);
    }

    @Test
    void noRateIsInfinite() {
        assertThatThrownBy(() -> Quantities.bytesPerS("9999^99GB/s")).hasMessageContaining("is out of range");
        assertThat(Quantities.flopsPerS("10^100Eflops")).isEqualTo(1e118);
    }

    @Test
    void aFormulaDoesNotEndAtANul() {
        assertRefused(Targets.FORMULA.in(folder), "1\0+ 2", "but found '\\x00+ 2'");
    }

    @Test
    void aMessageShowsControlCharactersAndShortensFloods() {
        assertRefused(Targets.HOSTFILE.in(folder), "node1\nnode\u001b[2J\n", "hostfile:2: ", "'node\\x1b[2J'");
        assertThat(new InputException("a" + "-".repeat(100_000) + "z").getMessage())
                .hasSize(3005)
                .matches("a-+ \\.\\.\\. -+z");
    }

    @Test
    void aForbiddenCharacterInYamlHasItsLine() {
        assertRefused(Targets.SKELETON.in(folder), "program:\r\n\t- barrier\r\n\1", "skeleton:3: ", "U+0001");
    }

    @Test
    void aDefaultWindowThatIsTooLargeNamesItsRow() {
        String table = "benchmark,size,ranks,bandwidth (MB/s)\nbandwidth,8,131072,10\n";
        assertRefused(Targets.MEASURED.in(folder), table, "measured:2: window: ");
    }

    @Test
    void aLogThatIsSealedButWrongNamesItsFile() {
        Target log = Targets.LOG.in(folder);
        String seed = new String(log.seeds().getFirst(), ISO_8859_1);

        assertRefused(log, seed.replace("\"finished\"", "\"done\""), "progress.json:", "end.status");
        assertRefused(log, seed.replace("\"event_hash\" : \"", "\"event_hash\" : \"g"), "progress.json:", "16 hex");
        // The entry's earliest time and count, and the first event's kind, which follows its mask.
        assertRefused(log, with(seed, 2, 7, 1), ".cq4: is damaged", "outside the times");
        assertRefused(log, with(seed, 2, 35, 1), ".cq4: is damaged", "more events");
        assertRefused(log, with(seed, 3, 2, 120), folder.resolve("log") + ": the log has events of kind");
        // The name of Chronicle's header.
        assertRefused(log, with(seed, 4, 5, 3), ".cq4: is damaged");
        // A high byte of the first offset in its index.
        assertRefused(log, with(seed, 4, 0xf6, 1), ".cq4: is damaged: batch 1 cannot be found");
    }

    @Test
    void aCheckpointThatIsSealedButWrongNamesItsPart() {
        Target checkpoint = Targets.CHECKPOINT.in(folder);
        String seed = new String(checkpoint.seeds().getFirst(), ISO_8859_1);
        String hosts = seed.split(Pattern.quote(MARK), -1)[1] + MARK;

        assertRefused(checkpoint, seed.replace(hosts, ""), "part-0: is damaged: no part has the record of host 0");
        assertRefused(checkpoint, seed.replace(hosts, hosts + hosts), "part-0: is damaged: host 0 has two records");
        assertRefused(checkpoint, withEvent(seed, "\1"), "part-0: is damaged: a pending event lies in the past");
        // A send on host 60 of 6.
        assertRefused(checkpoint, withEvent(seed, "\0x" + "\0".repeat(11)), "part-0: is damaged: its records do not");
        // A send to rank 60 of 6.
        assertRefused(checkpoint, withEvent(seed, "\0".repeat(9) + "x\0\0\0"), "checkpoint-1: ", "--from-start");
    }

    @Test
    void recordedFlopsBelongToAComputationAndFitTheClock() {
        Target recording = Targets.RECORDING.in(folder);
        // No name, messages, grid or communicators; then a rank with one request and no tables.
        String head = "\0".repeat(6) + MARK + "\0\0\0\4\1\0\0\0";
        // The double 2^17 is 0x41 and seven zeros.
        String flops = "\2A";

        recording.read((head + flops + "\1\3\0\0").getBytes(ISO_8859_1));
        assertRefused(recording, head + flops + "\1\0", "damaged at rank 0: flops have no computation");
        assertRefused(recording, head + flops + "\u00ff".repeat(8) + "\1\3\0\0", "simulated time passed its limit");
    }

    @Test
    void aListOfTracesMayBeginWithMoreCommentsThanAChunkHolds() {
        Path trace = Disk.write(folder.resolve("trace"), "0 compute 1\n".getBytes(ISO_8859_1));
        Path list = Disk.write(folder.resolve("list"), ("# note\n".repeat(40) + "trace\n").getBytes(ISO_8859_1));

        assertThat(TraceInChunks.read(list, 1, 32)).hasSize(3).isEqualTo(TraceInChunks.read(trace, 1, 32));
    }

    private static String with(String input, int block, int at, int value) {
        String[] blocks = input.split(Pattern.quote(MARK), -1);
        blocks[block] = blocks[block].substring(0, at) + (char) value + blocks[block].substring(at + 1);
        return String.join(MARK, blocks);
    }

    /** Adds a frame of events before the one that ends the part. */
    private static String withEvent(String checkpoint, String event) {
        int end = checkpoint.lastIndexOf(MARK);
        return checkpoint.substring(0, end) + MARK + "\0\0\0\4" + "\0".repeat(8) + event + checkpoint.substring(end);
    }

    private static void assertRefused(Target target, String input, String... parts) {
        assertThatThrownBy(() -> target.read(input.getBytes(ISO_8859_1)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(parts);
    }
}
