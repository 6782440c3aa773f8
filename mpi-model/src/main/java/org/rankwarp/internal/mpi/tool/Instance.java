package org.rankwarp.internal.mpi.tool;

import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.group.Group;

/** The n-th collective on a communicator. */
public record Instance(SharedCommunicator comm, int number) {
    public int memberCount() {
        Group remote = comm.remoteGroup();
        return comm.group().size() + (remote == null ? 0 : remote.size());
    }
}
