package org.rankwarp.internal.mpi.call;

/** Starting and ending, the clock, and facts about the library. */
public interface Environment {
    @MpiFunction("MPI_Init")
    void init();

    @MpiFunction("MPI_Finalize")
    void finish();

    @MpiFunction("MPI_Abort")
    void abort(int comm, int code);

    @MpiFunction("MPI_Wtime")
    double wtime();
}
