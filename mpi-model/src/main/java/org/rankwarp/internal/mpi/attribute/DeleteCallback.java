package org.rankwarp.internal.mpi.attribute;

/** Learns that a value is deleted or replaced, or that its object is freed. It refuses by throwing an MpiError. */
@FunctionalInterface
public interface DeleteCallback {
    /** MPI_COMM_NULL_DELETE_FN and its siblings. */
    DeleteCallback NONE = (object, keyval, value) -> {};

    void delete(int object, int keyval, Object value);
}
