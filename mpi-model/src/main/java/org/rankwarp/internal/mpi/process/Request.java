package org.rankwarp.internal.mpi.process;

import org.jspecify.annotations.Nullable;

/**
 * Something that a rank has begun and that completes by itself, without the rank's program. Subclass it, or use it as
 * it is and call {@link #complete} from a message's handler. Only its own rank touches it.
 */
public class Request {
    private static final long PENDING = -1;

    private long donePs = PENDING;
    private boolean watched;
    private @Nullable Runnable action;

    public final boolean isComplete() {
        return donePs != PENDING;
    }

    public final long donePs() {
        return donePs;
    }

    /** Runs an action at completion, or at once if that is past. It runs outside the program, so it must not wait. */
    public final void whenComplete(Runnable next) {
        Runnable earlier = action;
        if (isComplete()) {
            next.run();
        } else if (earlier == null) {
            action = next;
        } else {
            action = () -> {
                earlier.run();
                next.run();
            };
        }
    }

    /** Completes as of the moment at which the rank acts. */
    public final void complete(RankProcess process) {
        donePs = process.actingPs();
        if (watched) {
            process.wake();
        }
        Runnable due = action;
        action = null;
        if (due != null) {
            due.run();
        }
    }

    /** Whether completion wakes the program from {@link RankProcess#park}. */
    public final void watch(boolean wakes) {
        watched = wakes;
    }

    /** Runs in the program, when a wait or a test has found the request complete. */
    public Receipt finish() {
        return Receipt.EMPTY;
    }

    /** Asks for cancellation, in the program. Returns false if this kind of request cannot be asked. */
    public boolean cancel(RankProcess process) {
        return false;
    }

    /** For a deadlock report, such as "source 3, tag 7, on MPI_COMM_WORLD". */
    public String describe() {
        return "";
    }
}
