package org.rankwarp.internal.mpi.program;

/**
 * Takes what a rank does next: either messages, with sends listed before receives, or one computation, or one
 * collective. A step may be left empty. Peers are world ranks.
 */
public interface Step extends Messages {
    void compute(long durationPs);

    /** Enters the collective at that index of {@link StepProgram#collectives()}. */
    void collective(int index);
}
