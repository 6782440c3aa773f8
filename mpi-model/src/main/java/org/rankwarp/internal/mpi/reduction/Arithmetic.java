package org.rankwarp.internal.mpi.reduction;

import org.rankwarp.internal.mpi.datatype.Predefined;

/** The predefined operators' work on packed vectors. Every implementation must give the same bits. */
public interface Arithmetic {
    /** Sets {@code right} to {@code left op right}, for an operator that computes and a type that it allows. */
    void combine(PredefinedOperator operator, Predefined type, byte[] left, byte[] right);
}
