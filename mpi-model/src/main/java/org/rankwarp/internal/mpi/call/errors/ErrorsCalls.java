package org.rankwarp.internal.mpi.call.errors;

import org.rankwarp.internal.mpi.call.ErrorHandler;
import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.call.HandlerSlot;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.ErrorClass;

public final class ErrorsCalls implements Errors {
    @Override
    public void setCommHandler(int comm, int handler) {
        MpiRank.enter("MPI_Comm_set_errhandler").communicator(comm).setHandler(handlerOf(handler));
    }

    @Override
    public void setWinHandler(int window, int handler) {
        MpiRank.enter("MPI_Win_set_errhandler")
                .object(window, HandlerSlot.class, ErrorClass.WIN)
                .setHandler(handlerOf(handler));
    }

    private static ErrorHandler handlerOf(int handle) {
        return handle == RETURN ? ErrorHandler.RETURN : ErrorHandler.FATAL;
    }
}
