package org.rankwarp.internal.hardware.simgrid.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Suggestions;

/** Reads quantities in SimGrid's units, with its arithmetic, so that each becomes the very same double. */
public final class Units {
    private static final double MOST_SECONDS = 1e4;
    private static final double MOST_BYTES_PER_S = 1e18;
    private static final String PREFIXES = "kMGTPEZY";
    private static final List<String> SPELT_PREFIXES =
            List.of("kilo", "mega", "giga", "tera", "peta", "exa", "zeta", "yotta");
    private static final Map<String, Double> TIMES = Map.of(
            "w", 604_800.0, "d", 86_400.0, "h", 3600.0, "m", 60.0, "s", 1.0, "ms", 1e-3, "us", 1e-6, "ns", 1e-9, "ps",
            1e-12);
    private static final Map<String, Double> BANDWIDTHS = bandwidths();
    private static final Map<String, Double> SPEEDS = speeds();

    private Units() {}

    public static double seconds(String text) {
        double seconds = withUnit(text, TIMES, "a time such as 50us");
        if (seconds > MOST_SECONDS) {
            throw new InputException("expected a time of at most 10000s, but found '" + text + "'");
        }
        return seconds;
    }

    /** Zero is allowed only where it stands for a link that is left out. */
    public static double bytesPerS(String text, boolean zeroAllowed) {
        double bytesPerS = withUnit(text, BANDWIDTHS, "a bandwidth such as 125MBps, 10Gbps or 1GiBps");
        if ((bytesPerS < 1 && !(zeroAllowed && bytesPerS == 0)) || bytesPerS > MOST_BYTES_PER_S) {
            throw new InputException("expected a bandwidth from 1Bps to 1EBps, but found '" + text + "'");
        }
        return bytesPerS;
    }

    public static double flopsPerS(String text) {
        return withUnit(text, SPEEDS, "a speed such as 1Gf");
    }

    /** Not negative. */
    public static double number(String text) {
        return withUnit(text, Map.of(), "a number that is not negative");
    }

    public static long whole(String text, long min, long max) {
        String expected = "a whole number from " + min + " to " + Quantities.formatCount(max);
        double value = withUnit(text, Map.of(), expected);
        if (value != Math.rint(value) || value < (double) min || value > (double) max) {
            throw new InputException("expected " + expected + ", but found '" + text + "'");
        }
        return (long) value;
    }

    private static double withUnit(String raw, Map<String, Double> units, String expected) {
        String text = raw.strip();
        int end = numberEnd(text);
        String unit = text.substring(end).strip();
        Double scale = unit.isEmpty() ? Double.valueOf(1) : units.get(unit);
        double value;
        try {
            value = scale == null ? Double.NaN : Double.parseDouble(text.substring(0, end)) * scale;
        } catch (NumberFormatException e) {
            value = Double.NaN;
        }
        if (!Double.isFinite(value)) {
            throw new InputException("expected " + expected + ", but found '" + raw + "'"
                    + (scale == null && end > 0 ? nearestUnit(unit, units) : ""));
        }
        return value;
    }

    /** Suggestions ignore letter case, but here it tells bits from bytes. */
    private static String nearestUnit(String unit, Map<String, Double> units) {
        String perSecond = unit.replace("/s", "ps");
        String rest = perSecond.substring(1);
        for (String guess : List.of(
                perSecond,
                Character.toLowerCase(unit.charAt(0)) + rest,
                Character.toUpperCase(unit.charAt(0)) + rest)) {
            if (units.containsKey(guess)) {
                return " (did you mean '" + guess + "'?)";
            }
        }
        return Suggestions.didYouMean(unit, new TreeMap<>(units).keySet());
    }

    private static int numberEnd(String text) {
        int end = text.startsWith("+") ? 1 : 0;
        while (isDigit(text, end) || text.startsWith(".", end)) {
            end++;
        }
        if (text.regionMatches(true, end, "e", 0, 1)) {
            int digits = text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? end + 2 : end + 1;
            while (isDigit(text, digits)) {
                end = ++digits;
            }
        }
        return end;
    }

    private static boolean isDigit(String text, int index) {
        return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }

    private static Map<String, Double> bandwidths() {
        Map<String, Double> units = new HashMap<>(Map.of("Bps", 1.0, "bps", 0.125));
        double decimal = 1;
        double binary = 1;
        for (int power = 0; power < PREFIXES.length(); power++) {
            decimal *= 1000;
            binary *= 1024;
            String prefix = PREFIXES.substring(power, power + 1);
            String binaryPrefix = prefix.transform(LetterCase.UPPER).concat("i");
            units.put(prefix.concat("Bps"), decimal);
            units.put(prefix.concat("bps"), decimal / 8);
            units.put(binaryPrefix.concat("Bps"), binary);
            units.put(binaryPrefix.concat("bps"), binary / 8);
        }
        return units;
    }

    private static Map<String, Double> speeds() {
        Map<String, Double> units = new HashMap<>(Map.of("f", 1.0, "flops", 1.0));
        double scale = 1;
        for (int power = 0; power < PREFIXES.length(); power++) {
            scale *= 1000;
            units.put(PREFIXES.substring(power, power + 1).concat("f"), scale);
            units.put(SPELT_PREFIXES.get(power).concat("flops"), scale);
        }
        return units;
    }
}
