package org.rankwarp.internal.mpi.call.collectives;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Collectives;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.memory.Memory;

/** The calls that move data. A blocking one starts the nonblocking one and waits. */
public final class CollectivesCalls implements Collectives {
    @Override
    public void barrier(int comm) {
        startBarrier("MPI_Barrier", comm).await();
    }

    @Override
    public int ibarrier(int comm) {
        return startBarrier("MPI_Ibarrier", comm).register();
    }

    @Override
    public void bcast(Memory buffer, int count, int type, int root, int comm) {
        startBcast("MPI_Bcast", buffer, count, type, root, comm).await();
    }

    @Override
    public int ibcast(Memory buffer, int count, int type, int root, int comm) {
        return startBcast("MPI_Ibcast", buffer, count, type, root, comm).register();
    }

    @Override
    public void gather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        startGather("MPI_Gather", send, sendCount, sendType, receive, receiveCount, receiveType, root, comm)
                .await();
    }

    @Override
    public int igather(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        return startGather("MPI_Igather", send, sendCount, sendType, receive, receiveCount, receiveType, root, comm)
                .register();
    }

    @Override
    public void gatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int root,
            int comm) {
        startGatherv(
                        "MPI_Gatherv",
                        send,
                        sendCount,
                        sendType,
                        receive,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType,
                        root,
                        comm)
                .await();
    }

    @Override
    public int igatherv(
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int root,
            int comm) {
        return startGatherv(
                        "MPI_Igatherv",
                        send,
                        sendCount,
                        sendType,
                        receive,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType,
                        root,
                        comm)
                .register();
    }

    @Override
    public void scatter(
            Memory send,
            int sendCount,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        startScatter("MPI_Scatter", send, sendCount, sendType, receive, receiveCount, receiveType, root, comm)
                .await();
    }

    @Override
    public int iscatter(
            Memory send,
            int sendCount,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        return startScatter("MPI_Iscatter", send, sendCount, sendType, receive, receiveCount, receiveType, root, comm)
                .register();
    }

    @Override
    public void scatterv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        startScatterv(
                        "MPI_Scatterv",
                        send,
                        sendCounts,
                        sendDisplacements,
                        sendType,
                        receive,
                        receiveCount,
                        receiveType,
                        root,
                        comm)
                .await();
    }

    @Override
    public int iscatterv(
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        return startScatterv(
                        "MPI_Iscatterv",
                        send,
                        sendCounts,
                        sendDisplacements,
                        sendType,
                        receive,
                        receiveCount,
                        receiveType,
                        root,
                        comm)
                .register();
    }

    private static CollectiveRun startBarrier(String function, int comm) {
        return Caller.begin(function, comm, MutualMovement::barrier);
    }

    private static CollectiveRun startBcast(String function, Memory buffer, int count, int type, int root, int comm) {
        return Caller.begin(function, comm, caller -> RootedMovement.bcast(caller, buffer, count, type, root));
    }

    private static CollectiveRun startGather(
            String function,
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> RootedMovement.gather(
                        caller,
                        Operation.GATHER,
                        send,
                        sendCount,
                        sendType,
                        receive,
                        Layout.even(receiveCount, receiveType),
                        root));
    }

    private static CollectiveRun startGatherv(
            String function,
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            int[] receiveCounts,
            int[] receiveDisplacements,
            int receiveType,
            int root,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> RootedMovement.gather(
                        caller,
                        Operation.GATHERV,
                        send,
                        sendCount,
                        sendType,
                        receive,
                        Layout.uneven(receiveCounts, receiveDisplacements, receiveType),
                        root));
    }

    private static CollectiveRun startScatter(
            String function,
            Memory send,
            int sendCount,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> RootedMovement.scatter(
                        caller,
                        Operation.SCATTER,
                        send,
                        Layout.even(sendCount, sendType),
                        receive,
                        receiveCount,
                        receiveType,
                        root));
    }

    private static CollectiveRun startScatterv(
            String function,
            Memory send,
            int[] sendCounts,
            int[] sendDisplacements,
            int sendType,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root,
            int comm) {
        return Caller.begin(
                function,
                comm,
                caller -> RootedMovement.scatter(
                        caller,
                        Operation.SCATTERV,
                        send,
                        Layout.uneven(sendCounts, sendDisplacements, sendType),
                        receive,
                        receiveCount,
                        receiveType,
                        root));
    }
}
