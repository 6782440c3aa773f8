package org.rankwarp.internal.mpi.program;

import java.util.List;
import org.rankwarp.internal.mpi.collective.CollectiveCall;

/** A workload in which every rank runs a sequence of steps, each a pure function of the rank and the step's index. */
public non-sealed interface StepProgram extends Workload {
    /** How many steps a rank has; below 2^47. */
    long stepCount(int rank);

    void describeStep(int rank, long index, Step step);

    /** The collectives that steps may enter; fewer than 2^15. */
    @Override
    List<CollectiveCall> collectives();
}
