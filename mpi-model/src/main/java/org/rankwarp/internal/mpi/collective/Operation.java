package org.rankwarp.internal.mpi.collective;

import static org.rankwarp.internal.mpi.collective.Algorithm.BINOMIAL;
import static org.rankwarp.internal.mpi.collective.Algorithm.BINOMIAL_DOUBLING;
import static org.rankwarp.internal.mpi.collective.Algorithm.BRUCK;
import static org.rankwarp.internal.mpi.collective.Algorithm.DISSEMINATION;
import static org.rankwarp.internal.mpi.collective.Algorithm.LINEAR;
import static org.rankwarp.internal.mpi.collective.Algorithm.PAIRWISE;
import static org.rankwarp.internal.mpi.collective.Algorithm.RABENSEIFNER;
import static org.rankwarp.internal.mpi.collective.Algorithm.RECURSIVE_DOUBLING;
import static org.rankwarp.internal.mpi.collective.Algorithm.RECURSIVE_HALVING;
import static org.rankwarp.internal.mpi.collective.Algorithm.RING;
import static org.rankwarp.internal.mpi.collective.Algorithm.SCATTERED;
import static org.rankwarp.internal.mpi.collective.Algorithm.SCATTER_RECURSIVE_DOUBLING;
import static org.rankwarp.internal.mpi.collective.Algorithm.SCATTER_RING;
import static org.rankwarp.internal.mpi.collective.Algorithm.TWO_LEVEL;

import java.util.ArrayList;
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

    /** Whether its blocks may differ in size. */
    public boolean isUneven() {
        return switch (this) {
            case GATHERV, SCATTERV, ALLGATHERV, ALLTOALLV, REDUCE_SCATTER -> true;
            default -> false;
        };
    }

    /** The algorithms that can carry the operation out. */
    public List<Algorithm> algorithms() {
        List<Algorithm> algorithms = new ArrayList<>(ownAlgorithms());
        algorithms.add(Algorithm.SIMGRID);
        return algorithms;
    }

    private List<Algorithm> ownAlgorithms() {
        return switch (this) {
            case BARRIER -> List.of(DISSEMINATION, RECURSIVE_DOUBLING, BINOMIAL, LINEAR, TWO_LEVEL);
            case BCAST ->
                List.of(BINOMIAL, BINOMIAL_DOUBLING, SCATTER_RECURSIVE_DOUBLING, SCATTER_RING, LINEAR, TWO_LEVEL);
            case REDUCE -> List.of(BINOMIAL, RABENSEIFNER, LINEAR, TWO_LEVEL);
            case ALLREDUCE -> List.of(RECURSIVE_DOUBLING, RABENSEIFNER, RING, BINOMIAL, LINEAR, TWO_LEVEL);
            case GATHER, SCATTER -> List.of(BINOMIAL, LINEAR, TWO_LEVEL);
            case GATHERV, SCATTERV -> List.of(LINEAR, BINOMIAL);
            case ALLGATHER -> List.of(RECURSIVE_DOUBLING, BRUCK, RING, TWO_LEVEL);
            case ALLGATHERV -> List.of(RECURSIVE_DOUBLING, BRUCK, RING);
            case ALLTOALL -> List.of(BRUCK, SCATTERED, PAIRWISE, LINEAR);
            case ALLTOALLV -> List.of(SCATTERED, PAIRWISE, LINEAR);
            case REDUCE_SCATTER -> List.of(RECURSIVE_HALVING, PAIRWISE, RING);
            case REDUCE_SCATTER_BLOCK -> List.of(RECURSIVE_HALVING, PAIRWISE, RING, TWO_LEVEL);
            case SCAN -> List.of(RECURSIVE_DOUBLING, LINEAR, TWO_LEVEL);
            case EXSCAN -> List.of(RECURSIVE_DOUBLING, LINEAR);
        };
    }
}
