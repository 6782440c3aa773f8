package org.rankwarp.internal.mpi.error;

/** A failed MPI call, on its way to the error handler that decides what becomes of it. */
public final class MpiError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorClass errorClass;

    public MpiError(ErrorClass errorClass, String message) {
        super(message);
        this.errorClass = errorClass;
    }

    public ErrorClass errorClass() {
        return errorClass;
    }
}
