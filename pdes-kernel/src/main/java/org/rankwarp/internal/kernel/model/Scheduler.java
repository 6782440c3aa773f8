package org.rankwarp.internal.kernel.model;

import org.jspecify.annotations.Nullable;

/** How a model creates events. */
public interface Scheduler {
    /** The target of events for the model's {@link GlobalStep}. */
    int GLOBAL = -1;

    /**
     * Creates an event, whose key and payload the caller must set before it schedules the next. An event to the acting
     * LP may take no time; any other takes at least the lookahead, unless the global step creates it.
     *
     * @throws CausalityException if the event is too early
     */
    Event schedule(int lp, long timePs, int detail);

    /**
     * In place of scheduling an event for the acting LP, asks to do its work at once, as the handler's last act. An
     * engine may agree if that event would be the LP's very next. It is then counted, and the present is its time. A
     * handler may skip only once, since the engine keeps one record for the log.
     */
    default boolean skipTo(long timePs) {
        return false;
    }

    /** After {@link #skipTo}: if the run is logged, the skipped event, whose key and payload the caller must set. */
    default @Nullable Event skippedEvent(int detail) {
        return null;
    }
}
