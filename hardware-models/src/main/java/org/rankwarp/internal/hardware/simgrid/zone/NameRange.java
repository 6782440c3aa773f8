package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** The names {@code prefix + number + suffix} for the numbers of a radical such as {@code 0-3,8}, kept as ranges. */
public final class NameRange {
    public static final int MOST_NAMES = 1 << 26;

    private static final int MOST_DIGITS = 10;

    private final String prefix;
    private final String suffix;
    private final int[] firstNumbers;

    /** For each range the index of its first name, and last the number of names. */
    private final int[] firstIndices;

    /** Each range's first number in the upper half and its place in the lower, ascending. */
    private final long[] byNumber;

    private final int size;

    private NameRange(String prefix, String suffix, int[] firstNumbers, int[] firstIndices, int size) {
        this.prefix = prefix;
        this.suffix = suffix;
        this.firstNumbers = firstNumbers;
        this.firstIndices = firstIndices;
        this.size = size;
        this.byNumber = new long[firstNumbers.length];
        for (int range = 0; range < byNumber.length; range++) {
            byNumber[range] = (long) firstNumbers[range] << 32 | range;
        }
        Arrays.sort(byNumber);
    }

    public static NameRange parse(String prefix, String radical, String suffix) {
        String[] ranges = radical.split(",", -1);
        int[] firstNumbers = new int[ranges.length];
        int[] firstIndices = new int[ranges.length + 1];
        for (int range = 0; range < ranges.length; range++) {
            String[] ends = ranges[range].split("-", -1);
            long first = digits(ends[0].strip());
            long last = digits(ends[ends.length - 1].strip());
            if (ends.length > 2 || first < 0 || last < first) {
                throw new InputException(
                        "expected numbers and rising ranges such as 0-3,8,10-12, but found '" + ranges[range] + "'");
            }
            if (last - first + 1 > MOST_NAMES - firstIndices[range]) {
                throw new InputException("expected at most " + Quantities.formatCount(MOST_NAMES) + " hosts");
            }
            firstNumbers[range] = (int) first;
            firstIndices[range + 1] = firstIndices[range] + (int) (last - first + 1);
        }
        NameRange names = new NameRange(prefix, suffix, firstNumbers, firstIndices, firstIndices[ranges.length]);
        for (int place = 1; place < ranges.length; place++) {
            int number = (int) (names.byNumber[place] >>> 32);
            if (names.indexIn((int) names.byNumber[place - 1], number) >= 0) {
                throw new InputException("the number " + number + " occurs twice");
            }
        }
        return names;
    }

    public NameRange first(int count) {
        return new NameRange(prefix, suffix, firstNumbers, firstIndices, count);
    }

    public int size() {
        return size;
    }

    public String name(int index) {
        return prefix + number(index) + suffix;
    }

    /** Negative if the name is none of these. */
    public int indexOf(String name, boolean ignoreCase) {
        int end = name.length() - suffix.length();
        if (end <= prefix.length()
                || !name.regionMatches(ignoreCase, 0, prefix, 0, prefix.length())
                || !name.regionMatches(ignoreCase, end, suffix, 0, suffix.length())
                || (name.charAt(prefix.length()) == '0' && end > prefix.length() + 1)) {
            return -1;
        }
        return indexOf(digits(name.substring(prefix.length(), end)));
    }

    /** A name that both hold, if there is one. */
    public Optional<String> commonName(NameRange other) {
        if (prefix.equals(other.prefix) && suffix.equals(other.suffix)) {
            Optional<String> common = startOfRangeIn(other);
            return common.isPresent() ? common : other.startOfRangeIn(this);
        }
        // Only digits can make up for a difference, as in n1 + 0 and n + 10.
        if (withoutDigits(prefix + suffix).equals(withoutDigits(other.prefix + other.suffix))
                && (prefix.startsWith(other.prefix) || other.prefix.startsWith(prefix))
                && (suffix.endsWith(other.suffix) || other.suffix.endsWith(suffix))) {
            for (int index = 0; index < size; index++) {
                if (other.indexOf(name(index), false) >= 0) {
                    return Optional.of(name(index));
                }
            }
        }
        return Optional.empty();
    }

    /** The indices in the order of their names, without building these; null if the suffix begins with a digit. */
    public int @Nullable [] indicesByName() {
        char next = suffix.isEmpty() ? 0 : suffix.charAt(0);
        if (next >= '0' && next <= '9') {
            return null;
        }
        // A key has a place in base 12 for each digit; after the last, what follows sorts below or above all digits.
        int filler = next < '0' ? 0 : 11;
        long[] keys = new long[size];
        for (int index = 0; index < size; index++) {
            long key = 0;
            long weight = 1;
            int length = 0;
            for (int rest = number(index); rest > 0 || length == 0; rest /= 10, length++, weight *= 12) {
                key += (rest % 10 + 1) * weight;
            }
            for (; length < MOST_DIGITS; length++) {
                key = 12 * key + filler;
            }
            keys[index] = key * MOST_NAMES + index;
        }
        Arrays.sort(keys);
        int[] indices = new int[size];
        for (int place = 0; place < size; place++) {
            indices[place] = (int) (keys[place] % MOST_NAMES);
        }
        return indices;
    }

    private Optional<String> startOfRangeIn(NameRange other) {
        for (int range = 0; range < firstNumbers.length && firstIndices[range] < size; range++) {
            if (other.indexOf(firstNumbers[range]) >= 0) {
                return Optional.of(name(firstIndices[range]));
            }
        }
        return Optional.empty();
    }

    private int number(int index) {
        int found = Arrays.binarySearch(firstIndices, index);
        int range = found >= 0 ? found : -found - 2;
        return firstNumbers[range] + (index - firstIndices[range]);
    }

    private int indexOf(long number) {
        int place = -Arrays.binarySearch(byNumber, number << 32 | Integer.MAX_VALUE) - 2;
        int index = place < 0 ? -1 : indexIn((int) byNumber[place], number);
        return index < size ? index : -1;
    }

    private int indexIn(int range, long number) {
        long index = firstIndices[range] + number - firstNumbers[range];
        return index < firstIndices[range + 1] ? (int) index : -1;
    }

    /** The value of plain digits that fit an int, or -1. */
    private static long digits(String text) {
        long value = text.isEmpty() ? -1 : 0;
        for (int index = 0; index < text.length(); index++) {
            int digit = text.charAt(index) - '0';
            value = 10 * value + digit;
            if (digit < 0 || digit > 9 || value > Integer.MAX_VALUE) {
                return -1;
            }
        }
        return value;
    }

    private static String withoutDigits(String text) {
        StringBuilder rest = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            if (!Character.isDigit(text.charAt(index))) {
                rest.append(text.charAt(index));
            }
        }
        return rest.toString();
    }
}
