package org.rankwarp.internal.mpi.error;

/** A failed MPI call, on its way to the error handler that decides what becomes of it. */
public final class MpiError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorClass errorClass;
    private final int code;

    public MpiError(ErrorClass errorClass, String message) {
        this(errorClass, errorClass.code(), message);
    }

    /** With a code that the program chose. */
    public MpiError(ErrorClass errorClass, int code, String message) {
        super(message);
        this.code = code;
        this.errorClass = errorClass;
    }

    public ErrorClass errorClass() {
        return errorClass;
    }

    public int code() {
        return code;
    }
}
