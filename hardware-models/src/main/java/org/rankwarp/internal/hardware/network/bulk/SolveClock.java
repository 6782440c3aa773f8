package org.rankwarp.internal.hardware.network.bulk;

import org.rankwarp.internal.kernel.time.Time;

/**
 * Decides when rates are solved for again: once something has changed, and the transfers under way have on average
 * covered the tolerance's share of their durations since the last solve. With no arrivals that takes the tolerance
 * times the harmonic mean of the durations. A transfer covers its duration once, so it pays for about 1 / tolerance
 * solves.
 */
final class SolveClock {
    /** So few transfers are solved for at every change, since that costs no more than the change. */
    private static final int ALWAYS_EXACT_TRANSFERS = 16;

    private final double tolerance;
    private long nowPs;
    private double pace;
    private double covered;
    private boolean changed;
    private long horizonPs = Time.NEVER;

    SolveClock(double tolerance) {
        this.tolerance = tolerance;
    }

    void advanceTo(long timePs) {
        covered += pace * (timePs - nowPs);
        nowPs = timePs;
    }

    /** A transfer of that pace has started, or with a negative one, ended. */
    void change(double paceChange) {
        pace = Math.max(0, pace + paceChange);
        changed = true;
    }

    /** Rates hold until this time at the latest, so a transfer that ends later will be re-timed first. */
    long horizonPs() {
        return horizonPs;
    }

    long nextSolvePs(int transferCount) {
        if (!changed) {
            return Time.NEVER;
        }
        return transferCount <= ALWAYS_EXACT_TRANSFERS ? nowPs : Math.min(horizonPs, quantumEndPs(transferCount));
    }

    void solved(int transferCount, double totalPace, long earliestEndPs) {
        pace = totalPace;
        covered = 0;
        changed = false;
        horizonPs = Math.max(earliestEndPs, quantumEndPs(transferCount));
    }

    private long quantumEndPs(int transferCount) {
        double toCover = tolerance * transferCount - covered;
        return toCover <= 0 ? nowPs : Time.plusOrNever(nowPs, (long) (toCover / pace));
    }
}
