package org.rankwarp.internal.input;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of quantity and their units. Letter case matters only where it tells bits from bytes. */
enum Dimension {
    SIZE("a size such as 8B, 64KiB or 1MB"),
    TIME("a time such as 300ns, 1.5us or 2ms"),
    BANDWIDTH("a bandwidth such as 25GB/s or 200Gbps"),
    SPEED("a speed such as 50Gflops");

    private static final String PREFIXES = "kmgtpe";
    private static final BigDecimal BYTES_PER_BIT = new BigDecimal("0.125");

    private final String expected;

    Dimension(String expected) {
        this.expected = expected;
    }

    String expected() {
        return expected;
    }

    /** How many bytes, picoseconds, bytes a second or flops one of the unit is. */
    BigDecimal factor(String unit, String text) {
        BigDecimal factor = switch (this) {
            case SIZE -> size(unit, text);
            case TIME -> time(lower(unit));
            case BANDWIDTH -> bandwidth(unit, text);
            case SPEED -> prefixed(lower(unit), "flops", "flop/s", "flops/s", "f");
        };
        if (factor == null) {
            throw new InputException(Quantities.quote(text) + " has the unknown unit " + Quantities.quote(unit)
                    + "; expected " + expected + Suggestions.didYouMean(unit, commonUnits()));
        }
        return factor;
    }

    private List<String> commonUnits() {
        return switch (this) {
            case SIZE -> List.of("KiB", "MiB", "GiB", "kB", "MB", "GB", "B");
            case TIME -> List.of("ns", "us", "ms", "ps", "s", "min");
            case BANDWIDTH -> List.of("GB/s", "MB/s", "TB/s", "GiB/s", "Gbps", "Mbps");
            case SPEED -> List.of("Gflops", "Tflops", "Mflops", "flops");
        };
    }

    private static @Nullable BigDecimal size(String unit, String text) {
        String lower = lower(unit);
        // Nobody counts a message in kibibits, but people do write Gb for either of two things.
        boolean bitsOrBytes = unit.endsWith("b") && unit.length() == 2;
        if (PREFIXES.indexOf(lower.charAt(0)) >= 0 && (bitsOrBytes || unit.length() == 1)) {
            char prefix = Character.toUpperCase(unit.charAt(0));
            throw new InputException(Quantities.quote(text) + " is ambiguous" + (bitsOrBytes ? " (b means bits)" : "")
                    + ": write " + prefix + "B for bytes in powers of 1000, or " + prefix + "iB for powers of 1024");
        }
        return prefixed(lower, "b", "byte", "bytes");
    }

    private static @Nullable BigDecimal time(String unit) {
        return switch (unit) {
            case "ps" -> BigDecimal.ONE;
            case "ns" -> BigDecimal.TEN.pow(3);
            case "us", "µs", "μs" -> BigDecimal.TEN.pow(6);
            case "ms" -> BigDecimal.TEN.pow(9);
            case "s", "sec" -> BigDecimal.TEN.pow(12);
            case "min" -> BigDecimal.valueOf(60).scaleByPowerOfTen(12);
            case "h" -> BigDecimal.valueOf(3600).scaleByPowerOfTen(12);
            default -> null;
        };
    }

    private static @Nullable BigDecimal bandwidth(String unit, String text) {
        String lower = lower(unit);
        BigDecimal bits = prefixed(lower, "bit/s", "bits/s");
        if (bits != null) {
            return bits.multiply(BYTES_PER_BIT);
        }
        BigDecimal factor = prefixed(lower, "b/s", "bps");
        if (factor == null) {
            return prefixed(lower, "byte/s", "bytes/s");
        }
        if (unit.equals("gb/s") || unit.equals("mb/s") || unit.equals("tb/s") || unit.endsWith("BPS")) {
            throw new InputException(
                    Quantities.quote(text) + " is ambiguous: write a unit such as GB/s for bytes, or Gbps for bits");
        }
        return unit.charAt(unit.length() - 3) == 'B' ? factor : factor.multiply(BYTES_PER_BIT);
    }

    /** The factor of the decimal or binary prefix that stands before one of the base units. */
    private static @Nullable BigDecimal prefixed(String unit, String... baseUnits) {
        int power = PREFIXES.indexOf(unit.charAt(0)) + 1;
        for (String base : baseUnits) {
            if (unit.equals(base)) {
                return BigDecimal.ONE;
            }
            if (power > 0 && unit.substring(1).equals(base)) {
                return BigDecimal.TEN.pow(3 * power);
            }
            if (power > 0 && unit.substring(1).equals("i" + base)) {
                return BigDecimal.TWO.pow(10 * power);
            }
        }
        return null;
    }

    private static String lower(String unit) {
        return unit.transform(LetterCase.LOWER);
    }
}
