package org.rankwarp.internal.mpi.tool.profile;

/** One rank's sums for one function. Only the late share is added to by other ranks' threads. */
final class Account {
    long calls;
    long bytes;
    long timePs;
    long waitingPs;
    private long latePs;

    synchronized void addLate(long durationPs) {
        latePs += durationPs;
    }

    synchronized long latePs() {
        return latePs;
    }
}
