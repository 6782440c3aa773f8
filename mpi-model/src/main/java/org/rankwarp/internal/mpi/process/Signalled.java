package org.rankwarp.internal.mpi.process;

/** Is told when an operation that was released under its handle is done. */
interface Signalled {
    /** Returns true if the handle is no longer needed. */
    boolean operationDone(RankProcess process, long donePs);

    /** The operation has begun, and is not done yet. Returns true if that has woken the program. */
    default boolean operationStarted(RankProcess process) {
        return false;
    }
}
