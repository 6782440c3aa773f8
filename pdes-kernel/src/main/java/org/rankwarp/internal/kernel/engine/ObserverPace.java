package org.rankwarp.internal.kernel.engine;

/** Calls an observer at a steady pace of wall time, and reads the clock only now and then. */
final class ObserverPace {
    /** Passing this much work always reads the clock. */
    static final long WORK_BETWEEN_LOOKS = 1024;

    private static final long INTERVAL_NS = 100_000_000;

    private final RunObserver observer;
    private long workSinceLook;
    private long lastCallNs = System.nanoTime() - INTERVAL_NS;

    ObserverPace(RunObserver observer) {
        this.observer = observer;
    }

    /** Returns false if the run must stop. {@code work} is the number of events since the last call. */
    boolean proceed(long work, long simulatedPs, long events) {
        workSinceLook += work;
        return workSinceLook < WORK_BETWEEN_LOOKS || look(simulatedPs, events);
    }

    private boolean look(long simulatedPs, long events) {
        workSinceLook = 0;
        long nowNs = System.nanoTime();
        if (nowNs - lastCallNs < INTERVAL_NS) {
            return true;
        }
        lastCallNs = nowNs;
        return observer.proceed(simulatedPs, events);
    }
}
