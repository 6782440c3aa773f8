package org.rankwarp.internal.mpi.call.collectives;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.GlobalReductions;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.memory.Memory;

/** The calls of reductions and scans. */
public final class GlobalReductionsCalls implements GlobalReductions {
    @Override
    public void reduce(@Nullable Memory send, Memory receive, int count, int type, int op, int root, int comm) {
        startReduce("MPI_Reduce", send, receive, count, type, op, root, comm).await();
    }

    @Override
    public int ireduce(@Nullable Memory send, Memory receive, int count, int type, int op, int root, int comm) {
        return startReduce("MPI_Ireduce", send, receive, count, type, op, root, comm)
                .register();
    }

    @Override
    public void allreduce(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        startAllreduce("MPI_Allreduce", send, receive, count, type, op, comm).await();
    }

    @Override
    public int iallreduce(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return startAllreduce("MPI_Iallreduce", send, receive, count, type, op, comm)
                .register();
    }

    @Override
    public void reduceScatter(@Nullable Memory send, Memory receive, int[] counts, int type, int op, int comm) {
        startReduceScatter("MPI_Reduce_scatter", send, receive, counts, type, op, comm)
                .await();
    }

    @Override
    public int ireduceScatter(@Nullable Memory send, Memory receive, int[] counts, int type, int op, int comm) {
        return startReduceScatter("MPI_Ireduce_scatter", send, receive, counts, type, op, comm)
                .register();
    }

    @Override
    public void reduceScatterBlock(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        startReduceScatterBlock("MPI_Reduce_scatter_block", send, receive, count, type, op, comm)
                .await();
    }

    @Override
    public int ireduceScatterBlock(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return startReduceScatterBlock("MPI_Ireduce_scatter_block", send, receive, count, type, op, comm)
                .register();
    }

    @Override
    public void scan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        startScan("MPI_Scan", send, receive, count, type, op, comm).await();
    }

    @Override
    public int iscan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return startScan("MPI_Iscan", send, receive, count, type, op, comm).register();
    }

    @Override
    public void exscan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        startExscan("MPI_Exscan", send, receive, count, type, op, comm).await();
    }

    @Override
    public int iexscan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return startExscan("MPI_Iexscan", send, receive, count, type, op, comm).register();
    }

    private static CollectiveRun startReduce(
            String function, @Nullable Memory send, Memory receive, int count, int type, int op, int root, int comm) {
        return Caller.begin(function, comm, caller -> Reduction.reduce(caller, send, receive, count, type, op, root));
    }

    private static CollectiveRun startAllreduce(
            String function, @Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return Caller.begin(function, comm, caller -> new Reduction(caller, type, op).allreduce(send, receive, count));
    }

    private static CollectiveRun startReduceScatter(
            String function, @Nullable Memory send, Memory receive, int[] counts, int type, int op, int comm) {
        return Caller.begin(
                function, comm, caller -> new Reduction(caller, type, op).reduceScatter(send, receive, counts));
    }

    private static CollectiveRun startReduceScatterBlock(
            String function, @Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return Caller.begin(
                function, comm, caller -> new Reduction(caller, type, op).reduceScatterBlock(send, receive, count));
    }

    private static CollectiveRun startScan(
            String function, @Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return Caller.begin(
                function, comm, caller -> new Reduction(caller, type, op).scan(Operation.SCAN, send, receive, count));
    }

    private static CollectiveRun startExscan(
            String function, @Nullable Memory send, Memory receive, int count, int type, int op, int comm) {
        return Caller.begin(
                function, comm, caller -> new Reduction(caller, type, op).scan(Operation.EXSCAN, send, receive, count));
    }
}
