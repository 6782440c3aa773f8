package org.rankwarp.internal.workloads.goal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.hardware.placement.RankSlice;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.mpi.program.GraphShape;

/** Holds the reading of blocks by comparison, and that of plain statements, against the scanner alone. */
class ShortWaysTest {
    private static final Pattern HOLE = Pattern.compile("[#@]");
    private static final String DAMAGE = "{}/*\n\r:-09x. b";
    private static final List<String> STATEMENTS = List.of(
            "send #b to @ tag #",
            "send #b to @",
            "recv #b from @ tag #",
            "send #b to @ cpu 255 nic 7",
            "calc #",
            "calc # cpu 2",
            "recv #b from @ tag # cpu 1 nic 2",
            "recv # B FROM -1 tag -1",
            "SEND#b to@tag#",
            "send #b to /* 12 } */ @ // 34",
            "calc # /* \n} 5\n */",
            "calc\t# cpu 3");
    private static final List<String> EDGES = List.of(
            "",
            "-1",
            "007",
            "1.5",
            "4294967294",
            "4294967295",
            "9223372036854775",
            "9223372036854776",
            "999999999999999999",
            "9223372036854775807",
            "18446744073709551617");

    @Property(seed = "7103", tries = 2500)
    void similarBlocksHaveTheOutcomeThatTheScannerGives(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 3000) int pieceBytes) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = schedule(random, 2 + random.nextInt(24), 6);
        for (int i = random.nextInt(4); i > 1; i--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(2), String.valueOf(DAMAGE.charAt(random.nextInt(DAMAGE.length()))));
        }
        if (random.nextInt(10) == 0) {
            text.setLength(random.nextInt(text.length()));
        }
        assertSameOutcome(text, 1 + random.nextInt(2), pieceBytes);
    }

    @Property(seed = "7104", tries = 12)
    void blocksMayLieAcrossTheEndOfTheWindow(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int statements = 10 << random.nextInt(10);
        StringBuilder text = schedule(random, 3 + 20_000 / statements, statements);
        assertSameOutcome(text.append(random.nextBoolean() ? "" : "oops"), 1, 700_000);
    }

    @Example
    void aBlockWithOtherPeersIsTakenFromTheTemplate() throws IOException {
        String text = "num_ranks 200\nrank 0 {\nsend 8b to 1\n}\nrank 1 {\nsend 8b to 123\n}\n";
        Piece piece = new PieceParser(new ProfilePool(), null, true)
                .parse(new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII)), new long[1], 0, 0);
        assertThat(piece.profiles.get(1)).isSameAs(piece.profiles.get(0));
        assertThat(piece.peers).startsWith(1, 123);
        assertThat(piece.blockLines).startsWith(2, 5);
    }

    @Property(seed = "7105", tries = 200)
    void aSliceKeepsTheSameOperations(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int ranks = 4 + random.nextInt(20);
        RankSlice slice = new RankSlice(Placements.block(ranks, 1), random.nextInt(ranks / 2), ranks - 1);
        Path file = Files.writeString(Files.createTempFile("sliced", ".goal"), schedule(random, ranks, 10));
        try {
            assertThat(outcome(file, 1, 500, slice, true)).isEqualTo(outcome(file, 1, 500, slice, false));
        } finally {
            Files.delete(file);
        }
    }

    private static StringBuilder schedule(Random random, int ranks, int mostStatements) {
        List<String> kinds = new ArrayList<>();
        for (int i = random.nextInt(6); i >= 0; i--) {
            kinds.add(body(random, random.nextInt(mostStatements)));
        }
        String lineEnd = List.of("\n", "\n", "\r\n", "\r").get(random.nextInt(4));
        int oddRank = random.nextInt(2 * ranks);
        int amounts = random.nextBoolean() ? 1 : 1200;
        StringBuilder text = new StringBuilder("num_ranks " + ranks + lineEnd);
        for (int rank = 0; rank < ranks; rank++) {
            boolean isOdd = rank == oddRank && mostStatements < 10;
            String body = HOLE.matcher(kinds.get(random.nextInt(kinds.size()))).replaceAll(hole -> {
                if (isOdd && random.nextInt(4) == 0) {
                    return EDGES.get(random.nextInt(EDGES.size()));
                }
                return String.valueOf(random.nextInt("@".equals(hole.group()) ? ranks + (isOdd ? 2 : 0) : amounts));
            });
            text.append(("rank " + rank + " {" + body + "}" + (random.nextInt(8) == 0 ? " " : "\n"))
                    .replace("\n", lineEnd));
        }
        return text;
    }

    private static String body(Random random, int statements) {
        StringBuilder body = new StringBuilder(random.nextBoolean() ? "\n" : "");
        String stem = List.of("l", "l", "i", "Ab_def", "send", "label_of").get(random.nextInt(6));
        for (int i = 0; i < statements; i++) {
            String statement = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
            body.append(stem + i + ": " + statement + "\n");
            if (i > 0 && random.nextBoolean()) {
                body.append(stem + i + (random.nextBoolean() ? " requires " : " irequires ") + stem + (i - 1) + "\n");
            }
        }
        return body + (random.nextInt(4) == 0 ? "calc#" : "");
    }

    private static void assertSameOutcome(CharSequence text, int threads, int pieceBytes) throws IOException {
        Path file = Files.writeString(Files.createTempFile("similar", ".goal"), text);
        try {
            assertThat(outcome(file, threads, pieceBytes, null, true))
                    .isEqualTo(outcome(file, 1, Integer.MAX_VALUE, null, false));
        } finally {
            Files.delete(file);
        }
    }

    private static List<Object> outcome(
            Path file, int threads, int pieceBytes, @Nullable RankSlice slice, boolean takesShortWays) {
        try (WorkerTeam team = new WorkerTeam(threads)) {
            GoalSchedule read = GoalFile.read(file, team, pieceBytes, slice, takesShortWays);
            List<Object> all =
                    new ArrayList<>(List.of(read.heldBytes(), read.peakMessageCount(), read.largestMessageBytes()));
            for (int rank = 0; rank < read.rankCount(); rank++) {
                if (slice != null && !slice.holds(rank)) {
                    continue;
                }
                GraphShape shape = read.shape(rank);
                for (int i = 0; i < shape.operationCount(); i++) {
                    all.add(List.of(read.peer(rank, i), read.tag(rank, i), read.amount(rank, i), shape.kind(i)));
                    all.add(List.of(shape.cpu(i), shape.nic(i), shape.dependencyCount(i), shape.edgeLimit(i)));
                }
            }
            return all;
        } catch (InputException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }
}
