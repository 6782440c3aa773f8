package org.rankwarp.internal.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Reads numbers with units exactly, and prints them rounded for people. Negative quantities are refused. */
public final class Quantities {
    private static final int LONGEST_TEXT = 100;
    private static final int LARGEST_EXPONENT = 100;
    private static final int SHOWN_DIGITS = 4;
    private static final String[] SIZE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    private static final String[] TIME_UNITS = {"ps", "ns", "us", "ms", "s"};
    private static final String[] BANDWIDTH_UNITS = {"B/s", "kB/s", "MB/s", "GB/s", "TB/s", "PB/s"};

    private Quantities() {}

    /** A size such as {@code 64KiB} or {@code 1.5MB}. */
    public static long bytes(String text) {
        return whole(measure(text, Dimension.SIZE), text, "a whole number of bytes");
    }

    /** A time such as {@code 1.5us}. */
    public static long timePs(String text) {
        return whole(measure(text, Dimension.TIME), text, "a whole number of picoseconds");
    }

    /** A bandwidth such as {@code 25GB/s} or {@code 200Gbps}. */
    public static double bytesPerS(String text) {
        return measure(text, Dimension.BANDWIDTH).doubleValue();
    }

    /** A speed such as {@code 50Gflops}. */
    public static double flopsPerS(String text) {
        return measure(text, Dimension.SPEED).doubleValue();
    }

    /** A whole number such as {@code 4096}, {@code 1_000_000}, {@code 1,019,904}, {@code 1e6} or {@code 2^20}. */
    public static long count(String text) {
        String digits = text.strip();
        if (digits.indexOf(',') > 0 && digits.matches("[1-9]\\d{0,2}(,\\d{3}){1,6}")) {
            digits = digits.replace(",", "");
        }
        return whole(number(digits, text, "a whole number such as 4096 or 2^20"), text, "a whole number");
    }

    static BigDecimal decimal(String text) {
        return number(text.strip(), text, "a number without a unit");
    }

    /** A size in binary units, to four digits. */
    public static String formatBytes(long bytes) {
        return format((double) bytes, 1024, SIZE_UNITS);
    }

    /** A time, to four digits. */
    public static String formatTime(long ps) {
        return ps == 0 ? "0 s" : format((double) ps, 1000, TIME_UNITS);
    }

    /** A bandwidth in decimal units, to four digits. */
    public static String formatBandwidth(double bytesPerS) {
        return format(bytesPerS, 1000, BANDWIDTH_UNITS);
    }

    /** All digits, in groups of three. */
    public static String formatCount(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** The user's text in quotes, cut short if it would flood the message. */
    static String quote(String text) {
        return "'" + (text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text) + "'";
    }

    private static String format(double amount, int step, String[] units) {
        if (!Double.isFinite(amount)) {
            return "unlimited";
        }
        int unit = 0;
        double scaled = amount;
        while (Math.abs(scaled) >= step - 0.05 && unit < units.length - 1) {
            scaled /= step;
            unit++;
        }
        BigDecimal rounded = new BigDecimal(scaled).round(new MathContext(SHOWN_DIGITS, RoundingMode.HALF_UP));
        return rounded.stripTrailingZeros().toPlainString() + " " + units[unit];
    }

    private static BigDecimal measure(String text, Dimension dimension) {
        String clean = text.strip();
        int unitStart = clean.length();
        while (unitStart > 0 && !Character.isDigit(clean.charAt(unitStart - 1)) && clean.charAt(unitStart - 1) != '.') {
            unitStart--;
        }
        BigDecimal amount = number(clean.substring(0, unitStart), text, dimension.expected());
        String unit = clean.substring(unitStart).strip();
        if (amount.signum() < 0) {
            throw new InputException(quote(text) + " is negative; expected " + dimension.expected());
        }
        if (!unit.isEmpty()) {
            return amount.multiply(dimension.factor(unit, text));
        }
        if (amount.signum() != 0) {
            throw new InputException(quote(text) + " has no unit; expected " + dimension.expected());
        }
        return BigDecimal.ZERO;
    }

    private static BigDecimal number(String digits, String text, String expected) {
        String problem = "expected " + expected + ", but found " + quote(text);
        if (digits.length() > LONGEST_TEXT || !isAscii(digits)) {
            throw new InputException(problem);
        }
        String plain = digits.replace("_", "").transform(LetterCase.LOWER);
        try {
            int caret = plain.indexOf('^');
            if (caret < 0) {
                BigDecimal value = new BigDecimal(plain);
                requireExponent(value.scale(), text);
                return value;
            }
            int exponent = Integer.parseUnsignedInt(plain.substring(caret + 1));
            requireExponent(exponent, text);
            BigInteger base = new BigInteger(plain.substring(0, caret));
            if (base.signum() < 0 || exponent < 0) {
                throw new InputException(problem);
            }
            BigDecimal power = new BigDecimal(base.pow(exponent));
            // In any unit, it must still fit a double.
            requireExponent(power.precision() - 1L, text);
            return power;
        } catch (NumberFormatException e) {
            throw new InputException(problem, e);
        }
    }

    /** The JDK's parsers take the digits of every script, and any mixture of them. */
    private static boolean isAscii(String digits) {
        for (int at = 0; at < digits.length(); at++) {
            if (digits.charAt(at) > '~') {
                return false;
            }
        }
        return true;
    }

    private static void requireExponent(long exponent, String text) {
        if (Math.abs(exponent) > LARGEST_EXPONENT) {
            throw new InputException(quote(text) + " is out of range");
        }
    }

    private static long whole(BigDecimal value, String text, String expected) {
        if (value.stripTrailingZeros().scale() > 0) {
            throw new InputException(quote(text) + " is not " + expected);
        }
        BigInteger integer = value.toBigInteger();
        if (integer.bitLength() >= Long.SIZE) {
            throw new InputException(quote(text) + " is too large: it must be " + expected + " below 2^63");
        }
        return integer.longValue();
    }
}
