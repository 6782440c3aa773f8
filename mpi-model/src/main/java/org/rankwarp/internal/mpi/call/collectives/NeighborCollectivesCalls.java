package org.rankwarp.internal.mpi.call.collectives;

import org.rankwarp.internal.mpi.call.NeighborCollectives;
import org.rankwarp.internal.mpi.memory.Memory;

/** The calls of neighbourhood collectives. */
public final class NeighborCollectivesCalls implements NeighborCollectives {
    @Override
    public void neighborAllgather(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm) {
        startNeighborAllgather(
                        "MPI_Neighbor_allgather", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .await();
    }

    @Override
    public int ineighborAllgather(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm) {
        return startNeighborAllgather(
                        "MPI_Ineighbor_allgather", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .register();
    }

    @Override
    public void neighborAllgatherv(
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        startNeighborAllgatherv(
                        "MPI_Neighbor_allgatherv",
                        send,
                        sendCount,
                        sendType,
                        receive,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType,
                        comm)
                .await();
    }

    @Override
    public int ineighborAllgatherv(
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        return startNeighborAllgatherv(
                        "MPI_Ineighbor_allgatherv",
                        send,
                        sendCount,
                        sendType,
                        receive,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType,
                        comm)
                .register();
    }

    @Override
    public void neighborAlltoall(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm) {
        startNeighborAlltoall(
                        "MPI_Neighbor_alltoall", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .await();
    }

    @Override
    public int ineighborAlltoall(
            Memory send, int sendCount, int sendType, Memory receive, int receiveCount, int receiveType, int comm) {
        return startNeighborAlltoall(
                        "MPI_Ineighbor_alltoall", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .register();
    }

    @Override
    public void neighborAlltoallv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        startNeighborAlltoallv(
                        "MPI_Neighbor_alltoallv",
                        send,
                        sendCounts,
                        sendDisplacements,
                        sendType,
                        receive,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType,
                        comm)
                .await();
    }

    @Override
    public int ineighborAlltoallv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        return startNeighborAlltoallv(
                        "MPI_Ineighbor_alltoallv",
                        send,
                        sendCounts,
                        sendDisplacements,
                        sendType,
                        receive,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType,
                        comm)
                .register();
    }

    @Override
    public void neighborAlltoallw(
            Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm) {
        startNeighborAlltoallw(
                        "MPI_Neighbor_alltoallw",
                        send,
                        sendCounts,
                        sendOffsetsBytes,
                        sendTypes,
                        receive,
                        receiveCounts,
                        receiveOffsetsBytes,
                        receiveTypes,
                        comm)
                .await();
    }

    @Override
    public int ineighborAlltoallw(
            Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm) {
        return startNeighborAlltoallw(
                        "MPI_Ineighbor_alltoallw",
                        send,
                        sendCounts,
                        sendOffsetsBytes,
                        sendTypes,
                        receive,
                        receiveCounts,
                        receiveOffsetsBytes,
                        receiveTypes,
                        comm)
                .register();
    }

    private static CollectiveRun startNeighborAllgather(
            String function,
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> new Neighbourhood(caller)
                        .allgather(send, sendCount, sendType, receive, Layout.even(receiveCount, receiveType)));
    }

    private static CollectiveRun startNeighborAllgatherv(
            String function,
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> new Neighbourhood(caller)
                        .allgather(
                                send,
                                sendCount,
                                sendType,
                                receive,
                                Layout.uneven(receiveCounts, receiveDisplacements, receiveType)));
    }

    private static CollectiveRun startNeighborAlltoall(
            String function,
            Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> new Neighbourhood(caller)
                        .alltoall(
                                send,
                                Layout.even(sendCount, sendType),
                                receive,
                                Layout.even(receiveCount, receiveType)));
    }

    private static CollectiveRun startNeighborAlltoallv(
            String function,
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> new Neighbourhood(caller)
                        .alltoall(
                                send,
                                Layout.uneven(sendCounts, sendDisplacements, sendType),
                                receive,
                                Layout.uneven(receiveCounts, receiveDisplacements, receiveType)));
    }

    private static CollectiveRun startNeighborAlltoallw(
            String function,
            Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> new Neighbourhood(caller)
                        .alltoall(
                                send,
                                Layout.mixed(sendCounts, sendOffsetsBytes, sendTypes),
                                receive,
                                Layout.mixed(receiveCounts, receiveOffsetsBytes, receiveTypes)));
    }
}
