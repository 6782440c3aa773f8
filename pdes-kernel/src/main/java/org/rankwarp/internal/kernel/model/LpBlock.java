package org.rankwarp.internal.kernel.model;

import org.rankwarp.internal.kernel.state.StateStore;

/**
 * The state and the handler of a run of consecutive LPs. One thread at a time uses a block. All state that outlives a
 * call lies in {@link StateStore}s, and one LP's handler reads no other LP's state. A call may be undone,
 * even one that threw, so a field that lasts for one call is set at its start, not cleared at its end.
 */
public interface LpBlock {
    /** Creates the LP's first events, at time 0. */
    void start(int lp, Scheduler scheduler);

    /** Says that many events are about to be handled, so that what they need can be fetched from memory at once. */
    default void warm(int eventCount) {}

    /**
     * Handles an event.
     *
     * @return false if the LP only put it off until later, so that it does not count as an event yet
     */
    boolean handle(Event event, Scheduler scheduler);
}
