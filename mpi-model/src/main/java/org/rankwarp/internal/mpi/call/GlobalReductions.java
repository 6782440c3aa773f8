package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.memory.Memory;

/** Reductions and scans. The conventions are {@link Collectives}'. */
public interface GlobalReductions {
    @MpiFunction("MPI_Reduce")
    void reduce(@Nullable Memory send, Memory receive, int count, int type, int op, int root, int comm);

    @MpiFunction("MPI_Ireduce")
    int ireduce(@Nullable Memory send, Memory receive, int count, int type, int op, int root, int comm);

    @MpiFunction("MPI_Allreduce")
    void allreduce(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Iallreduce")
    int iallreduce(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Reduce_scatter")
    void reduceScatter(@Nullable Memory send, Memory receive, int[] counts, int type, int op, int comm);

    @MpiFunction("MPI_Ireduce_scatter")
    int ireduceScatter(@Nullable Memory send, Memory receive, int[] counts, int type, int op, int comm);

    @MpiFunction("MPI_Reduce_scatter_block")
    void reduceScatterBlock(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Ireduce_scatter_block")
    int ireduceScatterBlock(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Scan")
    void scan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Iscan")
    int iscan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Exscan")
    void exscan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);

    @MpiFunction("MPI_Iexscan")
    int iexscan(@Nullable Memory send, Memory receive, int count, int type, int op, int comm);
}
