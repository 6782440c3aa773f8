package org.rankwarp.internal.mpi.call;

/** Error classes, codes and handlers. */
public interface Errors {
    int HANDLER_NULL = 0x14000000;
    int ARE_FATAL = 0x54000000;
    int RETURN = 0x54000001;

    @MpiFunction({"MPI_Comm_set_errhandler", "MPI_Errhandler_set"})
    void setCommHandler(int comm, int handler);

    @MpiFunction("MPI_Win_set_errhandler")
    void setWinHandler(int window, int handler);
}
