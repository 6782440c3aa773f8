package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.memory.Memory;

/**
 * The collectives that move data. A buffer that is null stands for MPI_IN_PLACE. Arguments that the standard calls
 * insignificant on a rank are not looked at there. A nonblocking form returns a request's handle.
 */
public interface Collectives {
    /** MPI_ROOT, by which the root of an intercommunicator names itself. */
    int ROOT = -3;

    @MpiFunction("MPI_Barrier")
    void barrier(int comm);

    @MpiFunction("MPI_Ibarrier")
    int ibarrier(int comm);

    @MpiFunction("MPI_Bcast")
    void bcast(Memory buffer, int count, int type, int root, int comm);

    @MpiFunction("MPI_Ibcast")
    int ibcast(Memory buffer, int count, int type, int root, int comm);

    @MpiFunction("MPI_Gather")
    void gather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Igather")
    int igather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Gatherv")
    void gatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Igatherv")
    int igatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Scatter")
    void scatter(
            Memory send,
            int sendCount,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Iscatter")
    int iscatter(
            Memory send,
            int sendCount,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Scatterv")
    void scatterv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm);

    @MpiFunction("MPI_Iscatterv")
    int iscatterv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm);
}
