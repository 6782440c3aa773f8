package org.rankwarp.internal.mpi.program;

/** A workload in which every rank makes a sequence of MPI calls. A cursor is a place in a rank's sequence. */
public non-sealed interface CallProgram extends Workload {
    long firstCursor(int rank);

    /** A reader for one thread at a time. */
    Reader newReader();

    Polling polling();

    /** Where the call at a cursor comes from, for people: a file and a line, say. */
    String place(int rank, long cursor);

    /** Reads calls without allocating. */
    interface Reader {
        /** Describes the call at a cursor, and returns the cursor of the next. */
        long read(int rank, long cursor, Call call);
    }

    /**
     * What it costs to look for a message. A test sleeps first, and a probe computes.
     *
     * @param backsOff whether the delay is k times as long after k - 1 failures in a row
     */
    record Polling(long testDelayPs, long probeDelayPs, boolean backsOff) {}
}
