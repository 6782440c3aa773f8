package org.rankwarp.internal.workloads.java.rewrite;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Hooks that only write down their calls. */
public final class RecordingHooks {
    static final ThreadLocal<List<String>> CALLS = ThreadLocal.withInitial(ArrayList::new);

    private RecordingHooks() {}

    public static void exit(int code) {
        CALLS.get().add("exit " + code);
    }

    public static void exit(Runtime runtime, int code) {
        exit(code);
    }

    public static void halt(Runtime runtime, int code) {
        CALLS.get().add("halt " + code);
    }

    public static void sleep(long millis) {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) {
        CALLS.get().add("sleep " + (millis * 1_000_000 + nanos));
    }

    public static void sleep(Duration duration) {
        sleep(0, duration.getNano());
    }

    public static void sleep(TimeUnit unit, long count) {
        sleep(Duration.ofNanos(unit.toNanos(count)));
    }

    public static void parkNanos(long nanos) {
        CALLS.get().add("park " + nanos);
    }

    public static void parkNanos(Object blocker, long nanos) {
        parkNanos(nanos);
    }

    public static long nanoTime() {
        return 11;
    }

    public static long currentTimeMillis() {
        return 22;
    }
}
