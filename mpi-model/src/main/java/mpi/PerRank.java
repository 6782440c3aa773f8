package mpi;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiRank;

/** A value for each rank that uses an object. Ranks share static fields, but never handles. */
final class PerRank<T> {
    private @Nullable MpiRank first;
    private @Nullable T ofFirst;
    private @Nullable Map<MpiRank, T> ofOthers;

    @SuppressWarnings("ReferenceEquality")
    synchronized @Nullable T get() {
        MpiRank rank = MpiRank.current();
        if (rank == first) {
            return ofFirst;
        }
        return ofOthers == null ? null : ofOthers.get(rank);
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void set(T value) {
        MpiRank rank = MpiRank.current();
        if (first == null || rank == first) {
            first = rank;
            ofFirst = value;
            return;
        }
        if (ofOthers == null) {
            ofOthers = new HashMap<>();
        }
        ofOthers.put(rank, value);
    }
}
