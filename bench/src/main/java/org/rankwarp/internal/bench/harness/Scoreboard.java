package org.rankwarp.internal.bench.harness;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;

/** Prints each figure beside its target, as the row of a Markdown table. */
public final class Scoreboard {
    private final PrintStream out;
    private boolean hasHead;
    private boolean missed;

    public Scoreboard(PrintStream out) {
        this.out = out;
    }

    public void atLeast(String work, String measured, double figure, double target) {
        row(work, measured, figure, "at least", target, figure >= target);
    }

    public void atMost(String work, String measured, double figure, double target) {
        row(work, measured, figure, "at most", target, figure <= target);
    }

    /** A figure that has no target. */
    public void note(String work, String measured, double figure) {
        print("| " + work + " | " + measured + " | " + rounded(figure) + " | | |");
    }

    public void skipped(String work, String reason) {
        print("| " + work + " | skipped: " + reason + " | | | |");
    }

    /** Work that gave no figure, because a program failed or two disagreed. It counts as a miss. */
    public void failed(String work, String reason) {
        missed = true;
        print("| " + work + " | " + reason.lines().findFirst().orElse("") + " | | | FAILED |");
    }

    public boolean anyMissed() {
        return missed;
    }

    /** Two figures in a unit, such as "1.2 s against 73 s". */
    public static String against(double first, double second, String unit) {
        return rounded(first) + " " + unit + " against " + rounded(second) + " " + unit;
    }

    public static String rounded(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private void row(String work, String measured, double figure, String relation, double target, boolean met) {
        missed |= !met;
        print("| " + work + " | " + measured + " | " + rounded(figure) + " | " + relation + " " + rounded(target)
                + " | " + (met ? "met" : "MISSED") + " |");
    }

    private void print(String row) {
        if (!hasHead) {
            out.println("| Work | Measured | Figure | Target | |\n|---|---|--:|--:|---|");
            hasHead = true;
        }
        out.println(row);
    }
}
