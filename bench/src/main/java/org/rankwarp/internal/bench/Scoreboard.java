package org.rankwarp.internal.bench;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;

/** Prints each figure beside its target, as the row of a Markdown table. */
final class Scoreboard {
    private final PrintStream out;
    private boolean missed;

    Scoreboard(PrintStream out) {
        this.out = out;
        out.println("| Work | Measured | Figure | Target | |\n|---|---|--:|--:|---|");
    }

    void atLeast(String work, String measured, double figure, double target) {
        row(work, measured, figure, "at least", target, figure >= target);
    }

    void atMost(String work, String measured, double figure, double target) {
        row(work, measured, figure, "at most", target, figure <= target);
    }

    /** A figure that has no target. */
    void note(String work, String measured, double figure) {
        out.println("| " + work + " | " + measured + " | " + rounded(figure) + " | | |");
    }

    void skipped(String work, String reason) {
        out.println("| " + work + " | skipped: " + reason + " | | | |");
    }

    boolean anyMissed() {
        return missed;
    }

    /** Two figures in a unit, such as "1.2 s against 73 s". */
    static String against(double first, double second, String unit) {
        return rounded(first) + " " + unit + " against " + rounded(second) + " " + unit;
    }

    static String rounded(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private void row(String work, String measured, double figure, String relation, double target, boolean met) {
        missed |= !met;
        out.println("| " + work + " | " + measured + " | " + rounded(figure) + " | " + relation + " " + rounded(target)
                + " | " + (met ? "met" : "MISSED") + " |");
    }
}
