package org.rankwarp.internal.kernels;

import java.util.Locale;
import java.util.Optional;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernels.sharing.FairShareSolver;
import org.rankwarp.internal.kernels.sharing.RoundSolver;
import org.rankwarp.internal.kernels.sharing.ScalarFlowLane;
import org.rankwarp.internal.kernels.vector.VectorSupport;

/** Where bulk arithmetic runs. Every back end gives the same bits. */
public enum Backend {
    SCALAR,
    VECTOR;

    /** The default, named without loading anything. */
    public static Backend preferred() {
        return VECTOR;
    }

    /** The fastest back end that is available. */
    public static Backend automatic() {
        return preferred().whyUnavailable().isEmpty() ? preferred() : SCALAR;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String describe() {
        return switch (this) {
            case SCALAR -> "plain Java on the CPU; the reference";
            case VECTOR -> VectorSupport.describe();
        };
    }

    public Optional<String> whyUnavailable() {
        return this == VECTOR ? VectorSupport.whyUnavailable() : Optional.empty();
    }

    /** The back end must be available. */
    public FairShareSolver newSolver(WorkerTeam team) {
        return switch (this) {
            case SCALAR -> new RoundSolver(team, ScalarFlowLane::new);
            case VECTOR -> new RoundSolver(team, VectorSupport::newFlowLane);
        };
    }
}
