package org.rankwarp.internal.mpi.process;

/**
 * What MPI calls a status.
 *
 * @param error an error code, or 0
 */
public record Receipt(int source, int tag, long sizeBytes, int error, boolean cancelled) {
    /** MPICH's MPI_ANY_SOURCE and MPI_ANY_TAG, which an empty status holds. */
    public static final Receipt EMPTY = new Receipt(-2, -1, 0, 0, false);

    public static final Receipt CANCELLED = EMPTY.withCancelled(true);

    public Receipt withSizeBytes(long bytes) {
        return new Receipt(source, tag, bytes, error, cancelled);
    }

    public Receipt withCancelled(boolean flag) {
        return new Receipt(source, tag, sizeBytes, error, flag);
    }

    public Receipt withError(int code) {
        return new Receipt(source, tag, sizeBytes, code, cancelled);
    }
}
