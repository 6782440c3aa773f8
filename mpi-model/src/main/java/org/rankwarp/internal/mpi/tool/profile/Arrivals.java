package org.rankwarp.internal.mpi.tool.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** When the members of one collective began it. A member waited for the last who began before its own end. */
final class Arrivals implements Peer {
    private final long[] timesPs;
    private final List<Wait> waits = new ArrayList<>();
    private int count;
    private boolean closed;

    Arrivals(int members) {
        timesPs = new long[members];
    }

    /** Returns whether all have come. */
    synchronized boolean add(long timePs) {
        timesPs[count++] = timePs;
        if (count == timesPs.length) {
            close();
        }
        return closed;
    }

    /** Nobody else will come. */
    synchronized void close() {
        closed = true;
        Arrays.sort(timesPs, 0, count);
        waits.forEach(this::explain);
        waits.clear();
    }

    @Override
    public synchronized void explain(Wait wait) {
        if (!closed) {
            waits.add(wait);
            return;
        }
        int found = Arrays.binarySearch(timesPs, 0, count, wait.endPs() - 1);
        int last = found >= 0 ? found : -found - 2;
        if (last >= 0) {
            wait.peerBeganAt(timesPs[last]);
        }
    }
}
