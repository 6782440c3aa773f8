package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.error.MpiError;

/** Decides what becomes of a failed call. If it returns, the error goes to the caller. */
@FunctionalInterface
public interface ErrorHandler {
    ErrorHandler FATAL = (rank, _, error) -> {
        throw rank.process()
                .abort(
                        error.code(),
                        "failed in " + rank.process().call() + " with "
                                + error.errorClass().mpiName() + ": " + error.getMessage() + Failures.place());
    };
    ErrorHandler RETURN = (_, _, _) -> {};

    /** The handle is that of the communicator or window. */
    void handle(MpiRank rank, int handle, MpiError error);
}
