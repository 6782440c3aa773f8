package mpi;

import org.rankwarp.internal.mpi.error.MpiError;

/** A failed call whose error handler returned. */
public final class MPIException extends Exception {
    private static final long serialVersionUID = 1;

    private final int errorClass;
    private transient Status[] statuses = {};

    public MPIException(String message) {
        super(message);
        errorClass = MPI.ERR_OTHER;
    }

    /** Takes class and code from the library's own errors. */
    public MPIException(Throwable cause) {
        super(
                cause instanceof MpiError error
                        ? error.errorClass().mpiName() + ": " + error.getMessage()
                        : cause.toString(),
                cause);
        errorClass = cause instanceof MpiError error ? error.errorClass().code() : MPI.ERR_OTHER;
    }

    public int getErrorCode() {
        return errorClass;
    }

    public int getErrorClass() {
        return errorClass;
    }

    /** After MPI.ERR_IN_STATUS, the statuses that the wait or test would have returned. Otherwise empty. */
    public Status[] getStatuses() {
        return statuses.clone();
    }

    MPIException withStatuses(Status[] written) {
        statuses = written;
        return this;
    }
}
