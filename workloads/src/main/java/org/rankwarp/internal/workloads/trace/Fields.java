package org.rankwarp.internal.workloads.trace;

import java.nio.charset.StandardCharsets;

/** Scans the fields of lines. The text must end with a line end, which is the only bound that the loops check. */
final class Fields {
    private static final int LONGEST_SHOWN = 40;
    private static final int MOST_DIGITS = 18;
    private static final int MOST_EXPONENT = 10_000;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private byte[] text = {};
    private int at;
    private int fieldStart;

    void open(byte[] lines) {
        text = lines;
        at = 0;
    }

    int position() {
        return at;
    }

    void moveTo(int lineStart) {
        at = lineStart;
    }

    int fieldStart() {
        return fieldStart;
    }

    /** Moves to the next field, and returns whether the line has one. */
    boolean hasField() {
        byte[] bytes = text;
        int next = at;
        int letter = bytes[next];
        while (letter == ' ' || letter == '\t') {
            letter = bytes[++next];
        }
        at = next;
        fieldStart = next;
        return letter != '\n' && letter != '\r' && letter != '#';
    }

    void skipField() {
        byte[] bytes = text;
        int next = at;
        while (!endsField(bytes[next])) {
            next++;
        }
        at = next;
    }

    /** Moves to the start of the next line, whether this one ends with LF, CRLF or CR. */
    void skipLine(int limit) {
        byte[] bytes = text;
        int next = at;
        while (bytes[next] != '\n' && bytes[next] != '\r') {
            next++;
        }
        at = bytes[next] == '\r' && next + 1 < limit && bytes[next + 1] == '\n' ? next + 2 : next + 1;
    }

    /** Reads the field as a number, or as NaN if it is none. */
    double number() {
        byte[] bytes = text;
        int next = at;
        long value = 0;
        int digit = bytes[next] - '0';
        while (digit >= 0 && digit <= 9) {
            value = 10 * value + digit;
            digit = bytes[++next] - '0';
        }
        if (next - at > MOST_DIGITS || !endsField(bytes[next])) {
            return decimal();
        }
        at = next;
        return (double) value;
    }

    /** The field that was read last, for a message. */
    String shown() {
        int length = at - fieldStart;
        String field = new String(text, fieldStart, Math.min(length, LONGEST_SHOWN), StandardCharsets.UTF_8);
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < field.length(); i++) {
            shown.append(Character.isISOControl(field.charAt(i)) ? '?' : field.charAt(i));
        }
        return length > LONGEST_SHOWN ? shown + "..." : shown.toString();
    }

    private double decimal() {
        boolean negative = readSign();
        long mantissa = 0;
        int exponent = 0;
        boolean hasDigits = false;
        boolean inFraction = false;
        for (; isDigit(text[at]) || (text[at] == '.' && !inFraction); at++) {
            if (text[at] == '.') {
                inFraction = true;
            } else if (mantissa < (long) POWERS_OF_TEN[MOST_DIGITS - 1]) {
                mantissa = 10 * mantissa + (text[at] - '0');
                exponent -= inFraction ? 1 : 0;
                hasDigits = true;
            } else {
                exponent += inFraction ? 0 : 1;
            }
        }
        if (text[at] == 'e' || text[at] == 'E') {
            at++;
            boolean shrinks = readSign();
            hasDigits &= isDigit(text[at]);
            int power = 0;
            for (; isDigit(text[at]); at++) {
                power = Math.min(MOST_EXPONENT, 10 * power + (text[at] - '0'));
            }
            exponent += shrinks ? -power : power;
        }
        if (!hasDigits || !endsField(text[at])) {
            skipField();
            return Double.NaN;
        }
        return scaled((double) (negative ? -mantissa : mantissa), exponent);
    }

    private static double scaled(double mantissa, int exponent) {
        int size = Math.abs(exponent);
        double power = size < POWERS_OF_TEN.length ? POWERS_OF_TEN[size] : StrictMath.pow(10, size);
        return exponent < 0 || mantissa == 0 ? mantissa / power : mantissa * power;
    }

    private boolean readSign() {
        boolean negative = text[at] == '-';
        at += negative || text[at] == '+' ? 1 : 0;
        return negative;
    }

    private static boolean isDigit(int letter) {
        return letter >= '0' && letter <= '9';
    }

    private static boolean endsField(int letter) {
        return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
    }
}
