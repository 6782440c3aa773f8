package org.rankwarp.internal.mpi.call;

/** A window in a rank's handle table, as far as the error-handler calls need to know it. */
public interface HandlerSlot {
    ErrorHandler handler();

    void setHandler(ErrorHandler chosen);
}
