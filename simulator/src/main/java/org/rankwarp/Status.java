package org.rankwarp;

/** How a run ended. Later releases may add values. */
public enum Status {
    /** Every rank ran to its end. */
    FINISHED,
    /** Some ranks wait for something that can never happen. */
    DEADLOCK,
    /** The run was stopped from outside; its figures are those reached so far. */
    INTERRUPTED,
    /** A program aborted, crashed or misused MPI. */
    ABORTED
}
