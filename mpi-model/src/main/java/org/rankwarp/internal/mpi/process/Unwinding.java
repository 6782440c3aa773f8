package org.rankwarp.internal.mpi.process;

import java.util.function.Supplier;

/** Leaves the frames in which a rank cannot be suspended, such as a static initialiser's, so that it can stop. */
public final class Unwinding extends Error {
    private static final long serialVersionUID = 1;

    private final transient Supplier<Error> ending;

    Unwinding(Supplier<Error> ending) {
        super("the rank is stopping", null, false, false);
        this.ending = ending;
    }

    /** Stops the rank, from the bottom of its stack. */
    public Error resume() {
        return ending.get();
    }
}
