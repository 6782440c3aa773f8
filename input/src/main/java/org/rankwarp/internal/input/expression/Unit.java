package org.rankwarp.internal.input.expression;

import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;

/** What a value measures, as powers of bytes and of picoseconds. Flops are a count, so a speed is one over a time. */
public record Unit(int bytePower, int timePower) {
    public static final Unit NUMBER = new Unit(0, 0);
    public static final Unit SIZE = new Unit(1, 0);
    public static final Unit TIME = new Unit(0, 1);
    public static final Unit BANDWIDTH = new Unit(1, -1);
    public static final Unit SPEED = new Unit(0, -1);

    private static final double PS_PER_S = 1e12;

    /** A number with a unit, such as {@code 64KiB}. Throws an InputException that names no place. */
    static Expression quantity(String digits, String unit) {
        String text = digits + unit;
        String lower = unit.transform(LetterCase.LOWER);
        if (lower.contains("flop")) {
            return speed(Quantities.flopsPerS(text));
        }
        if (lower.endsWith("/s") || lower.endsWith("bps")) {
            return Expression.constant(Quantities.bytesPerS(text) / PS_PER_S, BANDWIDTH);
        }
        boolean isTime = lower.equals("min") || lower.equals("h") || lower.endsWith("sec");
        if (isTime || (lower.endsWith("s") && !lower.endsWith("bytes"))) {
            return Expression.constant((double) Quantities.timePs(text), TIME);
        }
        return Expression.constant((double) Quantities.bytes(text), SIZE);
    }

    public static Expression speed(double flopsPerS) {
        return Expression.constant(flopsPerS / PS_PER_S, SPEED);
    }

    Unit times(Unit other, int power) {
        return new Unit(bytePower + power * other.bytePower, timePower + power * other.timePower);
    }

    /** Written out, since a record's own is slow to link at start-up. */
    boolean is(Unit other) {
        return bytePower == other.bytePower && timePower == other.timePower;
    }

    String describe() {
        if (is(NUMBER)) {
            return "a number without a unit";
        }
        if (is(SIZE)) {
            return "a size (such as 8B * n)";
        }
        if (is(TIME)) {
            return "a time (such as 5us * n)";
        }
        if (is(BANDWIDTH)) {
            return "a bandwidth (such as 25GB/s)";
        }
        return is(SPEED) ? "a speed (such as 50Gflops)" : "a quantity in B^" + bytePower + " s^" + timePower;
    }
}
