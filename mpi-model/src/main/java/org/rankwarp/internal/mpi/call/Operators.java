package org.rankwarp.internal.mpi.call;

import java.util.function.IntFunction;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.reduction.UserOperator;

/** Reduction operators. */
public interface Operators {
    /** See {@link OperatorHandle} for when the function runs. */
    @MpiFunction("MPI_Op_create")
    int create(IntFunction<UserOperator.Body> function, boolean commutes);

    /** Operations under way are not affected. */
    @MpiFunction("MPI_Op_free")
    void free(int op);

    @MpiFunction("MPI_Op_commutative")
    boolean isCommutative(int op);

    /** Sets {@code inOut} to {@code in op inOut}. */
    @MpiFunction("MPI_Reduce_local")
    void reduceLocal(Memory in, Memory inOut, int count, int type, int op);
}
