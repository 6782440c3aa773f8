package org.rankwarp.internal.mpi.call.collectives;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.AllCollectives;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.memory.Memory;

/** The calls of allgather and alltoall. */
public final class AllCollectivesCalls implements AllCollectives {
    @Override
    public void allgather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        startAllgather("MPI_Allgather", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .await();
    }

    @Override
    public int iallgather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        return startAllgather("MPI_Iallgather", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .register();
    }

    @Override
    public void allgatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        startAllgatherv(
                        "MPI_Allgatherv",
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
    public int iallgatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        return startAllgatherv(
                        "MPI_Iallgatherv",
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
    public void alltoall(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        startAlltoall("MPI_Alltoall", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .await();
    }

    @Override
    public int ialltoall(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        return startAlltoall("MPI_Ialltoall", send, sendCount, sendType, receive, receiveCount, receiveType, comm)
                .register();
    }

    @Override
    public void alltoallv(
            @Nullable Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        startAlltoallv(
                        "MPI_Alltoallv",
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
    public int ialltoallv(
            @Nullable Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int comm) {
        return startAlltoallv(
                        "MPI_Ialltoallv",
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
    public void alltoallw(
            @Nullable Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm) {
        startAlltoallw(
                        "MPI_Alltoallw",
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
    public int ialltoallw(
            @Nullable Memory send,
            int[] sendCounts,
            long[] sendOffsetsBytes,
            int[] sendTypes,
            Memory receive,
            int[] receiveCounts,
            long[] receiveOffsetsBytes,
            int[] receiveTypes,
            int comm) {
        return startAlltoallw(
                        "MPI_Ialltoallw",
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

    private static CollectiveRun startAllgather(
            String function,
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> MutualMovement.allgather(
                        caller,
                        Operation.ALLGATHER,
                        send,
                        sendCount,
                        sendType,
                        receive,
                        Layout.even(receiveCount, receiveType)));
    }

    private static CollectiveRun startAllgatherv(
            String function,
            @Nullable Memory send,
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
                caller -> MutualMovement.allgather(
                        caller,
                        Operation.ALLGATHERV,
                        send,
                        sendCount,
                        sendType,
                        receive,
                        Layout.uneven(receiveCounts, receiveDisplacements, receiveType)));
    }

    private static CollectiveRun startAlltoall(
            String function,
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> MutualMovement.alltoall(
                        caller,
                        Operation.ALLTOALL,
                        send,
                        Layout.even(sendCount, sendType),
                        receive,
                        Layout.even(receiveCount, receiveType)));
    }

    private static CollectiveRun startAlltoallv(
            String function,
            @Nullable Memory send,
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
                caller -> MutualMovement.alltoall(
                        caller,
                        Operation.ALLTOALLV,
                        send,
                        Layout.uneven(sendCounts, sendDisplacements, sendType),
                        receive,
                        Layout.uneven(receiveCounts, receiveDisplacements, receiveType)));
    }

    private static CollectiveRun startAlltoallw(
            String function,
            @Nullable Memory send,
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
                caller -> MutualMovement.alltoall(
                        caller,
                        Operation.ALLTOALLV,
                        send,
                        Layout.mixed(sendCounts, sendOffsetsBytes, sendTypes),
                        receive,
                        Layout.mixed(receiveCounts, receiveOffsetsBytes, receiveTypes)));
    }
}
