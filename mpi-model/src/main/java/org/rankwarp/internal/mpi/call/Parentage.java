package org.rankwarp.internal.mpi.call;

/** What a spawned rank knows of the call that started it. */
public final class Parentage {
    private final int applicationNumber;
    private final Communicator parent;
    private final int handle;

    public Parentage(MpiRank rank, SharedCommunicator family, int applicationNumber) {
        this.applicationNumber = applicationNumber;
        this.parent =
                new Communicator(family, family.everyone().rankOf(rank.process().number()));
        this.handle = rank.handles().add(parent);
        parent.setName("MPI_COMM_PARENT");
    }

    /** MPI_APPNUM: the index of the rank's command in its spawn, and 0 in the first world. */
    public static int applicationNumber(MpiRank rank) {
        Parentage found = rank.findState(Parentage.class);
        return found == null ? 0 : found.applicationNumber;
    }

    /** MPI_COMM_NULL in the first world, and once the communicator is freed or disconnected. */
    public static int parentOf(MpiRank rank) {
        Parentage found = rank.findState(Parentage.class);
        return found != null && found.parent.equals(rank.handles().find(found.handle))
                ? found.handle
                : Communicator.NULL;
    }
}
