package org.rankwarp.internal.cli.terminal;

import org.rankwarp.internal.cli.text.Figures;
import org.rankwarp.internal.input.Quantities;

/** How far a run has come. */
record Progress(double fraction, long simulatedPs, long events, double elapsedS) {
    /** Before this much is done, set-up would dominate any guess. */
    private static final double LEAST_TELLING_FRACTION = 0.002;

    String timeLeft() {
        if (fraction < LEAST_TELLING_FRACTION) {
            return "time left unknown";
        }
        return "about " + Figures.duration(Math.max(1, Math.rint(elapsedS * (1 - fraction) / fraction))) + " left";
    }

    String line() {
        String done = fraction == 0 ? "still running" : (int) (100 * fraction) + "% done";
        return done + " after " + Figures.duration(elapsedS) + ", " + timeLeft() + "; "
                + Quantities.formatTime(simulatedPs) + " simulated, " + Quantities.formatCount(events) + " events";
    }
}
