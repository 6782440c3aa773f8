package org.rankwarp.internal.workloads.goal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

class GoalFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void readsAndHashesFilesAndPipesPackedOrNot(boolean gzipped, boolean piped) throws Exception {
        Random random = new Random(5);
        RandomSchedule schedule = RandomSchedule.of(random);
        String text = "\uFEFF" + RandomSpelling.of(schedule, random).replace("\uFEFF", "");
        byte[] bytes = gzipped ? gzip(text) : text.getBytes(UTF_8);
        Path file = folder.resolve("schedule");
        FutureTask<Path> writing = new FutureTask<>(() -> Files.write(file, bytes));
        if (piped) {
            assertThat(new ProcessBuilder("mkfifo", file.toString()).start().waitFor())
                    .isZero();
            Thread.ofPlatform().daemon().start(writing);
        } else {
            writing.run();
        }

        GoalSchedule read = read(file, 100);

        writing.get();
        schedule.assertDescribes(read);
        assertThat(read.contentHash()).isEqualTo(sha256(bytes));
    }

    @Test
    void namesFilesThatCannotBeRead() throws IOException {
        byte[] whole = gzip("num_ranks 1\nrank 0 {\ncalc 5\n}\n");
        Path cut = Files.write(folder.resolve("cut.gz"), Arrays.copyOf(whole, whole.length - 12));
        for (Path file : new Path[] {cut, folder, folder.resolve("absent")}) {
            assertThatThrownBy(() -> read(file, 100))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith(file + ": ");
        }
    }

    @Test
    void ranksThatDifferOnlyInPeersAndLabelsCostAFewBytesAnOperation() throws IOException {
        int ranks = 5000;
        GoalSchedule read = read(
                ranks,
                rank -> ("send 8b to " + (rank + 1) % ranks + "\n").repeat(38) + "a" + rank
                        + ": send 8b to 0\nb: recv 8b from -1\na" + rank + " requires b\n");

        for (int rank = 0; rank < ranks; rank++) {
            assertThat(read.shape(rank)).isSameAs(read.shape(0));
            assertThat(new int[] {read.peer(rank, 0), read.peer(rank, 37), read.peer(rank, 39)})
                    .containsExactly((rank + 1) % ranks, (rank + 1) % ranks, -1);
        }
        assertThat(read.peakMessageCount()).isEqualTo(38L * ranks);
        assertThat(read.heldBytes()).isBetween(read.operationCount(), 3 * read.operationCount());
    }

    @Test
    void ranksThatAllDifferStaySmallerThanPlainArrays() throws IOException {
        GoalSchedule read = read(200, rank -> ("send " + rank + "b to 0 tag " + rank + "\ncalc 7\n").repeat(99 + rank));

        // The shape's 15 bytes, against 16 more for an int of peer, an int of tag and a long of amount.
        assertThat(read.heldBytes()).isBetween(15 * read.operationCount(), 22 * read.operationCount());
    }

    @Test
    void readsBlocksThatAreLargerThanPiecesAndBuffers() throws IOException {
        int length = 40_000;
        StringBuilder chain = new StringBuilder("link_number_0: calc 0\n");
        for (int i = 1; i < length; i++) {
            chain.append("link_number_" + i + " requires link_number_" + (i - 1) + "\n");
            chain.append("link_number_" + i + ": calc " + i + "\n");
        }

        GoalSchedule read = read(5, rank -> rank % 3 == 0 ? chain.toString() : "a: calc 1\n");

        assertThat(read.operationCount()).isEqualTo(2L * length + 3);
        for (int i = 0; i < length - 1; i++) {
            assertThat(read.amount(3, i)).isEqualTo(1000L * i);
            assertThat(read.shape(3).dependent(read.shape(3).firstDoneEdge(i))).isEqualTo(i + 1);
        }
    }

    private GoalSchedule read(int ranks, IntFunction<String> statements) throws IOException {
        StringBuilder text = new StringBuilder("num_ranks " + ranks + "\n");
        for (int rank = 0; rank < ranks; rank++) {
            text.append("rank " + rank + " {\n" + statements.apply(rank) + "}\n");
        }
        return read(Files.writeString(folder.resolve("made.goal"), text), 500_000);
    }

    private static GoalSchedule read(Path file, int pieceBytes) {
        try (WorkerTeam team = new WorkerTeam(3)) {
            return GoalFile.read(file, team, pieceBytes);
        }
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    private static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
        return "sha256:"
                + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }
}
