package org.rankwarp.internal.kernel.model;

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
}
