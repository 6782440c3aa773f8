package org.rankwarp.internal.mpi.call;

/** A rank's handler for errors of file calls. */
public final class FileErrors implements HandlerSlot {
    public static final int FILE_NULL = 0;

    private ErrorHandler handler = ErrorHandler.RETURN;

    @Override
    public ErrorHandler handler() {
        return handler;
    }

    @Override
    public void setHandler(ErrorHandler chosen) {
        handler = chosen;
    }
}
