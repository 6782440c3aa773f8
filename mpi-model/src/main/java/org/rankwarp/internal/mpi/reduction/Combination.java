package org.rankwarp.internal.mpi.reduction;

/** An operator bound to a datatype. */
@FunctionalInterface
public interface Combination {
    /** Sets {@code right} to {@code left op right}, item by item. Both are packed, and the left is only read. */
    void combine(byte[] left, byte[] right);
}
