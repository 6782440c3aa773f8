package org.rankwarp.internal.mpi.program;

/** A workload in which every rank runs a graph of operations, each released by those that it depends on. */
public non-sealed interface GraphProgram extends Workload {
    /** As a source or a tag: agrees with anything. */
    int ANY = -1;

    /** Operations of all ranks together. */
    long operationCount();

    /** False if no operation waits for another's start, which spares looking for such at every start. */
    default boolean waitsForStarts() {
        return true;
    }

    GraphShape shape(int rank);

    /** The destination of a send, or the source of a receive. */
    int peer(int rank, int operation);

    /** The tag, to be read as unsigned, or {@link #ANY}. */
    int tag(int rank, int operation);

    /** Bytes of a send or a receive; picoseconds of a computation. */
    long amount(int rank, int operation);
}
