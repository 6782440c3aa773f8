package org.rankwarp.internal.workloads.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/** Holds the short way for plain lines against the general one. */
class PlainLinesTest {
    private static final List<String> PLAIN = List.of(
            "send R N N T",
            "isend R N N T",
            "Ssend R N N T",
            "ISsend R N N T",
            "recv R N N T",
            "irecv R N N T",
            "sendRecv N R N R T T",
            "wait R R N",
            "test R R N",
            "waitall",
            "waitall N",
            "compute N");
    private static final List<String> OTHER = List.of(
            "init", "finalize", "barrier", "sleep T", "send R N N", "allreduce N N T", "alltoallv N N N N N N N N N N");
    private static final List<String> EDGES = List.of(
            "-1",
            "-333",
            "-444",
            "-555",
            "60",
            "007",
            "1e3",
            "2.5",
            "1073741823",
            "1073741824",
            "2147483647",
            "2147483648",
            "4294967297",
            "999999999999999",
            "9007199254740993",
            "18446744073709551617");
    private static final String DAMAGE = " \t\r\n#0sx\u0000\u00a0\u008a";

    @Example
    void everyPlainActionTakesTheShortWay() {
        PlainLines lines = new PlainLines();
        for (String form : PLAIN) {
            for (String end : List.of("\n", " \n", "\r\n")) {
                byte[] text = ("0 " + form.replaceAll(" [RNT]", " 1") + end).getBytes(StandardCharsets.US_ASCII);
                assertThat(lines.split(text, 0, text.length)).as(form).isEqualTo(text.length);
                assertThat(lines.fits()).as(form).isTrue();
            }
        }
    }

    @Property(seed = "7201", tries = 4000)
    void bothWaysMakeTheSameRecordsAndFindTheSameMistake(@ForAll long seed) {
        Random random = new Random(seed);
        int ownRank = random.nextInt(5) == 0 ? 1 : LineEncoder.ANY_RANK;
        IntPredicate keeps = random.nextInt(4) == 0 ? rank -> rank % 2 == 0 : null;
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(20); i >= 0; i--) {
            text.append(line(random, ownRank));
        }
        if (random.nextInt(3) == 0) {
            int at = random.nextInt(text.length() - 1);
            text.replace(at, at + random.nextInt(2), String.valueOf(DAMAGE.charAt(random.nextInt(DAMAGE.length()))));
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.ISO_8859_1);
        assertThat(outcome(bytes, ownRank, keeps, true))
                .as(text.toString())
                .usingRecursiveComparison()
                .isEqualTo(outcome(bytes, ownRank, keeps, false));
    }

    private static String line(Random random, int ownRank) {
        List<String> forms = random.nextInt(6) == 0 ? OTHER : PLAIN;
        String head = ownRank == LineEncoder.ANY_RANK || random.nextInt(30) == 0 ? "R" : String.valueOf(ownRank);
        List<String> words = new ArrayList<>();
        for (String word : (head + " " + forms.get(random.nextInt(forms.size()))).split(" ", -1)) {
            String value = switch (word) {
                case "R" -> String.valueOf(random.nextInt(6));
                case "N" -> String.valueOf(random.nextInt(1 << random.nextInt(31)));
                case "T" -> String.valueOf(random.nextInt(Datatypes.LAST_CODE + 1));
                default -> random.nextInt(5) == 0 ? word.toUpperCase(Locale.ROOT) : word;
            };
            words.add(random.nextInt(60) == 0 ? EDGES.get(random.nextInt(EDGES.size())) : value);
        }
        List<String> ends = List.of("\n", "\n", "\n", " \n", "\r\n", "\r", " 1\n", " # 1\n", "\n\n");
        return String.join(random.nextInt(12) == 0 ? "  " : " ", words) + ends.get(random.nextInt(ends.size()));
    }

    private static List<Object> outcome(byte[] text, int ownRank, @Nullable IntPredicate keeps, boolean triesPlain) {
        try (PageStore store = new PageStore(Long.MAX_VALUE, Path.of("unused"))) {
            Piece piece = new LineEncoder(keeps, triesPlain).encode(text, text.length, ownRank, store);
            return List.of(piece, Arrays.toString(store.pages()[piece.page].array()));
        }
    }
}
