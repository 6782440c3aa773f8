package org.rankwarp.internal.mpi.program;

/** Takes the messages of one step. They start together, in the order given, and the step ends when all are complete. */
public interface Messages {
    void send(int peer, long sizeBytes, int tag);

    void receive(int peer, long sizeBytes, int tag);
}
