package org.rankwarp.internal.simulator.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.rankwarp.internal.kernel.log.EventSet;
import org.rankwarp.internal.kernel.log.Selection;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.mpi.process.Measurements;

/** The compute times of a program that were measured on the host: those of a log are given back, and new ones kept. */
final class MeasuredTimes implements Measurements {
    /** An entry is the count of the rank's earlier measurements, the rank, and the time. */
    static final int FIELD_COUNT = 3;

    private static final class OfRank {
        long[] loggedPs = {};
        int loggedCount;
        long taken;
    }

    private final Map<Integer, OfRank> ranks = new HashMap<>();
    private final List<long[]> fresh = new ArrayList<>();

    MeasuredTimes(LogFolder folder, Progress progress) {
        try (EventSet logged = folder.open(LogFolder.MEASURED, FIELD_COUNT, progress, false)) {
            long count = logged.requireWhole();
            logged.forEach(Selection.ALL, entry -> {
                if (entry[0] >= count || entry[2] < 0) {
                    throw new MalformedException("a measured time is out of range");
                }
                OfRank rank = ranks.computeIfAbsent((int) entry[1], _ -> new OfRank());
                int position = Math.toIntExact(entry[0]);
                if (position >= rank.loggedPs.length) {
                    rank.loggedPs = Arrays.copyOf(rank.loggedPs, 2 * position + 1);
                }
                rank.loggedPs[position] = entry[2];
                rank.loggedCount = Math.max(rank.loggedCount, position + 1);
            });
        }
    }

    @Override
    public synchronized long chargePs(int rank, long measuredPs) {
        OfRank own = ranks.computeIfAbsent(rank, _ -> new OfRank());
        long position = own.taken++;
        if (position < own.loggedCount) {
            return own.loggedPs[(int) position];
        }
        fresh.add(new long[] {position, rank, measuredPs});
        return measuredPs;
    }

    /** They are not written at once, since a failure to write would look like the program's own. */
    synchronized void drainFresh(Consumer<long[]> to) {
        fresh.forEach(to);
        fresh.clear();
    }
}
