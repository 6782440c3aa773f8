package org.rankwarp.internal.mpi.attribute;

import org.jspecify.annotations.Nullable;

/** Decides what a duplicate inherits. It fails by throwing an MpiError, and a binding closes over any extra state. */
@FunctionalInterface
public interface CopyCallback {
    /** MPI_COMM_NULL_COPY_FN and its siblings. */
    CopyCallback NONE = (object, keyval, value) -> null;

    /** MPI_COMM_DUP_FN and its siblings. */
    CopyCallback SAME_VALUE = (object, keyval, value) -> value;

    /** The duplicate's value, or null if it gets none. {@code object} is the original's handle. */
    @Nullable
    Object copy(int object, int keyval, Object value);
}
