package mpi;

import java.util.stream.IntStream;

/** Finds out who is in a group or a communicator, as world ranks. */
final class Memberships {
    private Memberships() {}

    static int[] of(Group group) throws MPIException {
        return Group.translateRanks(group, IntStream.range(0, group.getSize()).toArray(), MPI.COMM_WORLD.getGroup());
    }

    /** Asks the members themselves by messages, so it also shows that they have the same context. */
    static int[] heardIn(Comm comm) throws MPIException {
        int[] own = {MPI.COMM_WORLD.getRank()};
        int[] heard = new int[comm instanceof Intercomm between ? between.getRemoteSize() : comm.getSize()];
        for (int peer = 0; peer < heard.length; peer++) {
            comm.send(own, 1, MPI.INT, peer, 0);
        }
        for (int peer = 0; peer < heard.length; peer++) {
            comm.recv(MPI.slice(heard, peer), 1, MPI.INT, peer, 0);
        }
        return heard;
    }
}
