package org.rankwarp.internal.kernel.engine;

/** Watches a run from the engine's own thread, between windows, when the model may be read. */
@FunctionalInterface
public interface RunObserver {
    /**
     * Called some ten times a second of wall time.
     *
     * @return false to stop the run
     */
    boolean proceed(long simulatedPs, long events);

    /** True to be called wherever the run could pause, whatever the wall time. That is slow, but repeatable. */
    default boolean looksAtEveryChance() {
        return false;
    }
}
