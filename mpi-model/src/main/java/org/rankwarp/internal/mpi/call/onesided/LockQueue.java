package org.rankwarp.internal.mpi.call.onesided;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The lock on one rank's part of a window, with the origins that wait for it in the order of their arrival. */
final class LockQueue {
    private final ArrayDeque<Claim> waiting = new ArrayDeque<>(1);
    private final Map<Integer, Claim> waitingByOrigin = new HashMap<>();
    private int holders;
    private int waitingForAll;
    private boolean heldExclusively;

    enum Kind {
        EXCLUSIVE,
        SHARED,
        /** Passes waiting exclusive claims, since its origin's MPI_Win_lock_all may have come before them. */
        ALL
    }

    private record Claim(int origin, Kind kind, List<Runnable> actions) {}

    void request(int origin, Kind kind) {
        if (admits(kind) && (waiting.isEmpty() || kind == Kind.ALL)) {
            hold(kind);
        } else {
            Claim claim = new Claim(origin, kind, new ArrayList<>(1));
            waiting.add(claim);
            waitingForAll += kind == Kind.ALL ? 1 : 0;
            waitingByOrigin.put(origin, claim);
        }
    }

    /** Runs an action now, or when the origin has got the lock that it waits for. */
    void whenAdmitted(int origin, Runnable action) {
        Claim claim = waitingByOrigin.get(origin);
        if (claim == null) {
            action.run();
        } else {
            claim.actions.add(action);
        }
    }

    void release() {
        if (--holders > 0) {
            return;
        }
        heldExclusively = false;
        while (!waiting.isEmpty() && admits(waiting.getFirst().kind)) {
            grant(waiting.removeFirst());
        }
        for (Iterator<Claim> claims = waiting.iterator(); !heldExclusively && waitingForAll > 0; ) {
            Claim claim = claims.next();
            if (claim.kind == Kind.ALL) {
                claims.remove();
                grant(claim);
            }
        }
    }

    private boolean admits(Kind kind) {
        return kind == Kind.EXCLUSIVE ? holders == 0 : !heldExclusively;
    }

    private void hold(Kind kind) {
        holders++;
        heldExclusively = kind == Kind.EXCLUSIVE;
    }

    private void grant(Claim claim) {
        hold(claim.kind);
        waitingForAll -= claim.kind == Kind.ALL ? 1 : 0;
        waitingByOrigin.remove(claim.origin);
        claim.actions.forEach(Runnable::run);
    }
}
