package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.memory.Memory;

/** The collectives along the edges of a communicator's topology. None has an in-place form. */
public interface NeighborCollectives {
    @MpiFunction("MPI_Neighbor_allgather")
    void neighborAllgather(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm);

    @MpiFunction("MPI_Ineighbor_allgather")
    int ineighborAllgather(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm);

    @MpiFunction("MPI_Neighbor_allgatherv")
    void neighborAllgatherv(
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Ineighbor_allgatherv")
    int ineighborAllgatherv(
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Neighbor_alltoall")
    void neighborAlltoall(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm);

    @MpiFunction("MPI_Ineighbor_alltoall")
    int ineighborAlltoall(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm);

    @MpiFunction("MPI_Neighbor_alltoallv")
    void neighborAlltoallv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Ineighbor_alltoallv")
    int ineighborAlltoallv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm);

    @MpiFunction("MPI_Neighbor_alltoallw")
    void neighborAlltoallw(
            Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm);

    @MpiFunction("MPI_Ineighbor_alltoallw")
    int ineighborAlltoallw(
            Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm);
}
