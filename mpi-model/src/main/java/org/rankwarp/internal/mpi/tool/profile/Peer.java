package org.rankwarp.internal.mpi.tool.profile;

/** The other side of a request. */
@FunctionalInterface
interface Peer {
    /** Tells the wait when the other side began, now or once that is known. */
    void explain(Wait wait);
}
