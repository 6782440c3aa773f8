package org.rankwarp.internal.mpi.collective;

/**
 * Takes one step of a member in a collective: either messages, with sends listed before receives, or one reduction.
 * Peers are members of the communicator, and never the member itself.
 */
public interface ScheduleStep {
    void send(int member, long sizeBytes);

    void receive(int member, long sizeBytes);

    /** Combines that many bytes of received values with the member's own. */
    void reduce(long sizeBytes);
}
