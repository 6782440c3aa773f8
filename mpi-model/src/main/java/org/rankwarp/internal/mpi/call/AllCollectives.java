package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.memory.Memory;

/** The collectives in which every rank gets a block from every rank. The conventions are {@link Collectives}'. */
public interface AllCollectives {
    @MpiFunction("MPI_Allgather")
    void allgather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Iallgather")
    int iallgather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Allgatherv")
    void allgatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Iallgatherv")
    int iallgatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Alltoall")
    void alltoall(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Ialltoall")
    int ialltoall(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Alltoallv")
    void alltoallv(
            @Nullable Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Ialltoallv")
    int ialltoallv(
            @Nullable Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Alltoallw")
    void alltoallw(
            @Nullable Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm);

    @MpiFunction("MPI_Ialltoallw")
    int ialltoallw(
            @Nullable Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm);
}
