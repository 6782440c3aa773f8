package org.rankwarp.internal.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.rankwarp.internal.fuzz.targets.Target;
import org.rankwarp.internal.kernel.record.NumberWriter;

/** Makes inputs from seeds by the slips that keep most of their structure: of numbers, words, lines and bytes. */
final class Mutator {
    static final List<String> NUMBERS = List.of("""
            0 1 2 3 -1 -0 00 255 256 65535 65536 1048576 1073741824 2147483647 2147483648 -2147483648 4294967295
            4294967296 9007199254740993 9223372036854775 9223372036854775807 9223372036854775808 18446744073709551617
            0.5 .5 1e-9 1e-400 1e18 1e99 1e400 2^31 9999^99 1_0 0,001 NaN Infinity 0x10 \u0663
            """.strip().split("\\s+"));
    private static final List<String> MARKS = List.of(
            "", "\0", "\u001b", "\r", "\r\n", "\t", " ", "\u00a0", "\u2028", "\ufeff", "\u0130", "\\", "\"", "'");
    private static final long[] BINARY_NUMBERS = {
        0, 1, 2, 3, 12, 127, 1 << 16, 1 << 28, Integer.MAX_VALUE - 1, (1L << 32) - 2, 1L << 32, Long.MAX_VALUE, -2, -1
    };
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final Pattern WORD = Pattern.compile("\\w+|[^\\w\\s]");
    private static final Pattern LINE = Pattern.compile("[^\n]*\n|[^\n]+");

    /** A long repeat finds what is quadratic, or recursive. */
    private static final int LONGEST_REPEAT_BYTES = 1 << 16;

    private final SplittableRandom random;
    private final boolean isText;

    /** A character for each byte. */
    private final List<String> seeds;

    private final List<String> words;

    Mutator(Target target, long seed) {
        random = new SplittableRandom(seed);
        isText = target.isText();
        seeds = target.seeds().stream()
                .map(bytes -> new String(bytes, ISO_8859_1))
                .toList();
        words = seeds.stream()
                .flatMap(text -> WORD.matcher(text).results())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** Those of the seeds. */
    List<String> words() {
        return words;
    }

    byte[] next() {
        String input = anyOf(seeds);
        do {
            input = isText || random.nextInt(4) == 0 ? changeText(input) : changeBytes(input);
        } while (random.nextInt(5) < 2 && input.length() < LONGEST_REPEAT_BYTES);
        return input.getBytes(ISO_8859_1);
    }

    private String changeText(String input) {
        return switch (random.nextInt(16)) {
            case 0, 1, 2, 3, 4 -> replaceAny(NUMBER, input, _ -> asBytes(anyOf(NUMBERS)));
            case 5, 6 -> replaceAny(NUMBER, input, _ -> Integer.toString(random.nextInt(10)));
            case 7, 8 -> replaceAny(WORD, input, _ -> anyOf(words));
            case 9 -> replaceAny(WORD, input, word -> random.nextBoolean() ? "" : word + asBytes(anyOf(MARKS)));
            case 10 ->
                replaceAny(
                        WORD,
                        input,
                        word -> random.nextBoolean() ? word.toUpperCase(Locale.ROOT) : word + anyOf(words));
            case 11 -> replaceAny(LINE, input, line -> line.repeat(2 * random.nextInt(2)));
            case 12, 13 ->
                replaceAny(
                        LINE,
                        input,
                        line -> line
                                + anyOf(LINE.matcher(anyOf(seeds)).results().toList())
                                        .group());
            case 14 -> random.nextInt(4) == 0 ? repeat(input) : input.substring(0, random.nextInt(input.length() + 1));
            default -> changeBytes(input);
        };
    }

    private String changeBytes(String input) {
        if (input.isEmpty()) {
            return input;
        }
        int at = random.nextInt(input.length());
        char old = input.charAt(at);
        String fresh = switch (random.nextInt(8)) {
            case 0, 1 -> Character.toString(old ^ (1 << random.nextInt(8)));
            case 2, 3 -> Character.toString((old + random.nextInt(-4, 5)) & 0xff);
            case 4 -> Character.toString(random.nextInt(256));
            case 5 -> Character.toString(old).repeat(2 * random.nextInt(2));
            default -> varint(BINARY_NUMBERS[random.nextInt(BINARY_NUMBERS.length)]);
        };
        // Writing over what follows keeps the lengths of records true.
        int end = random.nextBoolean() ? at + 1 : Math.min(input.length(), at + fresh.length());
        return input.substring(0, at) + fresh + input.substring(end);
    }

    private String repeat(String input) {
        int at = random.nextInt(input.length() + 1);
        String piece = input.substring(at, Math.min(input.length(), at + random.nextInt(1, 9)));
        int times = (LONGEST_REPEAT_BYTES >> random.nextInt(8)) / Math.max(1, piece.length());
        return input.substring(0, at) + piece.repeat(times) + input.substring(at);
    }

    private String replaceAny(Pattern pattern, String input, Function<String, String> change) {
        List<MatchResult> matches = pattern.matcher(input).results().toList();
        if (matches.isEmpty()) {
            return input;
        }
        MatchResult match = anyOf(matches);
        return input.substring(0, match.start()) + change.apply(match.group()) + input.substring(match.end());
    }

    private <T> T anyOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static String varint(long value) {
        NumberWriter out = new NumberWriter();
        out.unsigned(value);
        return new String(out.bytes(), 0, out.size(), ISO_8859_1);
    }

    private static String asBytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
