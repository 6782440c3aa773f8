package org.rankwarp.internal.mpi.collective;

/** What it takes to run a member's part of a collective. A step is described only when the one before is complete. */
public interface Steps {
    /** How many steps the member has. Some may be empty. */
    int stepCount(int member);

    void describeStep(int member, int index, ScheduleStep step);
}
