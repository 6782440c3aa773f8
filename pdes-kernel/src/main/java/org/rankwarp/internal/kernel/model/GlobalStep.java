package org.rankwarp.internal.kernel.model;

import org.rankwarp.internal.kernel.time.Time;

/**
 * The part of a model that all LPs share, such as a network whose flows all affect each other. It runs ahead of the
 * LPs: their events reach it only after the lookahead, and so its own may reach them at once. It never runs beside an
 * LP, and may use the team of threads. What it does must not depend on the times passed to {@link #runBefore}.
 */
public interface GlobalStep {
    /** When it next acts by itself, or {@link Time#NEVER}. */
    long nextTimePs();

    /** Takes an event that was sent to {@link Scheduler#GLOBAL}. Events come in the order of time and key. */
    void handle(Event event, Scheduler scheduler);

    /** Does all that is due before {@code endPs}. Every event before that time has been handed over. */
    void runBefore(long endPs, Scheduler scheduler);
}
