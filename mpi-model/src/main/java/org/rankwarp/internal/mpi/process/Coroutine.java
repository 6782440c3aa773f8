package org.rankwarp.internal.mpi.process;

import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;
import org.jspecify.annotations.Nullable;

/** A stack that can be left and entered again, on any thread. The only user of the JDK's internal continuations. */
final class Coroutine extends Continuation {
    private static final ContinuationScope SCOPE = new ContinuationScope("rank");

    private final RankProcess owner;

    Coroutine(RankProcess owner, Runnable body) {
        super(SCOPE, body);
        this.owner = owner;
    }

    /** A ThreadLocal would not do: compiled code may keep {@code Thread.currentThread()} across a suspension. */
    static @Nullable RankProcess currentOwner() {
        return getCurrentContinuation(SCOPE) instanceof Coroutine running ? running.owner : null;
    }

    static void suspend() {
        Continuation.yield(SCOPE);
    }

    @Override
    protected void onPinned(Pinned reason) {
        throw new CannotWait();
    }

    static final class CannotWait extends IllegalStateException {
        private static final long serialVersionUID = 1;

        CannotWait() {
            super("a rank cannot wait inside a static initialiser or native code");
        }
    }
}
