package org.rankwarp.internal.mpi.collective;

/**
 * Takes one step of a member in a collective: either messages, in the order of posting, or one reduction.
 * Peers are members of the communicator, and never the member itself.
 */
public interface ScheduleStep {
    void send(int member, long sizeBytes);

    /** A send that the algorithm makes with a blocking call, which some machines charge differently. */
    default void sendBlocking(int member, long sizeBytes) {
        send(member, sizeBytes);
    }

    void receive(int member, long sizeBytes);

    /** A receive that is waited for only after the step's earlier ones, which decides when its overhead is paid. */
    default void receiveInTurn(int member, long sizeBytes) {
        receive(member, sizeBytes);
    }

    /** A send and then a receive. */
    default void exchange(int destination, long sentBytes, int source, long receivedBytes) {
        send(destination, sentBytes);
        receive(source, receivedBytes);
    }

    /** Combines that many bytes of received values with the member's own. */
    void reduce(long sizeBytes);
}
