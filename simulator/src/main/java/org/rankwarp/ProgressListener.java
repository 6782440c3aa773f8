package org.rankwarp;

/** Watches a run, and can stop it. */
@FunctionalInterface
public interface ProgressListener {
    /**
     * Called up to ten times a second, on the thread that runs the simulation, which waits meanwhile.
     *
     * @param fraction about how much of the work is done, from 0 to 1
     * @param simulatedPs the simulated time reached
     * @param events the events processed so far
     * @return false to stop the run, which then ends as {@link Status#INTERRUPTED}
     */
    boolean proceed(double fraction, long simulatedPs, long events);
}
