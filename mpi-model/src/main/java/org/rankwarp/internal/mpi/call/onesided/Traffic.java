package org.rankwarp.internal.mpi.call.onesided;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.MpiError;

/** Counts an origin's unfinished accesses. It holds only the targets that have some. */
final class Traffic {
    /** In place of a target's rank. */
    static final int ALL_TARGETS = -2;

    private final Map<Integer, Counts> byTarget = new HashMap<>();
    private final Counts total = new Counts();
    private @Nullable MpiError failure;

    private static final class Counts {
        private int local;
        private int remote;
    }

    void begin(int target) {
        add(target, 1, 1);
    }

    void endLocally(int target) {
        add(target, -1, 0);
    }

    void endRemotely(int target) {
        add(target, 0, -1);
    }

    boolean isDone(int target, boolean atTargetToo) {
        Counts counts = target == ALL_TARGETS ? total : byTarget.get(target);
        return counts == null || (counts.local == 0 && (!atTargetToo || counts.remote == 0));
    }

    /** Keeps an error that a target found, for the next synchronisation. */
    void fail(MpiError error) {
        if (failure == null) {
            failure = error;
        }
    }

    void throwFailure() {
        MpiError found = failure;
        failure = null;
        if (found != null) {
            throw found;
        }
    }

    private void add(int target, int local, int remote) {
        Counts counts = byTarget.computeIfAbsent(target, _ -> new Counts());
        counts.local += local;
        counts.remote += remote;
        total.local += local;
        total.remote += remote;
        if (counts.local == 0 && counts.remote == 0) {
            byTarget.remove(target);
        }
    }
}
