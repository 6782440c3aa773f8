package org.rankwarp.internal.mpi.collective;

import java.util.List;
import java.util.Locale;

/** MPI's collective operations. */
public enum Operation {
    BARRIER,
    BCAST,
    REDUCE,
    ALLREDUCE,
    GATHER,
    GATHERV,
    SCATTER,
    SCATTERV,
    ALLGATHER,
    ALLGATHERV,
    ALLTOALL,
    ALLTOALLV,
    REDUCE_SCATTER,
    REDUCE_SCATTER_BLOCK,
    SCAN,
    EXSCAN;

    /** The name in settings, such as "reduce_scatter". */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasRoot() {
        return switch (this) {
            case BCAST, REDUCE, GATHER, GATHERV, SCATTER, SCATTERV -> true;
            default -> false;
        };
    }

    /** The algorithms that can carry the operation out. */
    public List<Algorithm> algorithms() {
        return this == ALLREDUCE ? List.of(Algorithm.RECURSIVE_DOUBLING) : List.of();
    }
}
