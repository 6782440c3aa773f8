package org.rankwarp.internal.mpi.collective;

import java.util.Locale;

/** The ways to carry a collective out. {@link Operation#algorithms()} says which apply to an operation. */
public enum Algorithm {
    BINOMIAL,
    BINOMIAL_DOUBLING,
    BRUCK,
    DISSEMINATION,
    LINEAR,
    PAIRWISE,
    RABENSEIFNER,
    RECURSIVE_DOUBLING,
    RECURSIVE_HALVING,
    RING,
    SCATTER_RECURSIVE_DOUBLING,
    SCATTER_RING,
    SCATTERED,
    SIMGRID,
    TWO_LEVEL;

    /** The name in settings, such as "recursive-doubling". */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
