package org.rankwarp.internal.mpi.group;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Intersection and difference: keeps the members of one group that are, or are not, in another. */
final class MemberFilter {
    private final Group source;
    private final boolean keepsShared;
    private final GroupBuilder kept = new GroupBuilder();

    /** The source's first rank that has been neither kept nor dropped. */
    private int nextRank;

    private MemberFilter(Group source, boolean keepsShared) {
        this.source = source;
        this.keepsShared = keepsShared;
    }

    static Group apply(Group source, Group other, boolean keepsShared) {
        if (source.equals(other)) {
            return keepsShared ? source : Group.empty();
        }
        MemberFilter filter = new MemberFilter(source, keepsShared);
        List<Run> shared =
                source instanceof RunGroup ours && other instanceof RunGroup theirs ? sharedRanks(ours, theirs) : null;
        if (shared != null) {
            shared.forEach(filter::passShared);
        } else if (other.size() < source.size()) {
            filter.passMembersOf(other);
        } else {
            for (int rank = 0; rank < source.size(); rank++) {
                if (other.contains(source.member(rank))) {
                    filter.passShared(rank);
                }
            }
        }
        filter.passUnsharedBefore(source.size());
        return filter.kept.build();
    }

    /** The source's ranks that the other group holds, in ascending runs; null if such runs would interleave. */
    private static @Nullable List<Run> sharedRanks(RunGroup source, RunGroup other) {
        List<Run> shared = new ArrayList<>();
        int firstRank = 0;
        for (Run ours : source.runs()) {
            for (Run theirs : other.runs()) {
                Run indices = ours.indicesSharedWith(theirs);
                if (indices != null) {
                    shared.add(new Run(firstRank + indices.first(), indices.stride(), indices.count()));
                }
            }
            firstRank += ours.count();
        }
        shared.sort(Comparator.comparingInt(Run::first));
        for (int i = 1; i < shared.size(); i++) {
            if (shared.get(i).first() < shared.get(i - 1).last()) {
                return null;
            }
        }
        return shared;
    }

    private void passMembersOf(Group other) {
        int[] ranks = new int[other.size()];
        Arrays.setAll(ranks, rank -> source.rankOf(other.member(rank)));
        Arrays.sort(ranks);
        for (int rank : ranks) {
            if (rank != Group.UNDEFINED) {
                passShared(rank);
            }
        }
    }

    private void passShared(Run ranks) {
        passUnsharedBefore(ranks.first());
        if (keepsShared) {
            source.select(ranks.first(), ranks.stride(), ranks.count(), kept);
        } else if (ranks.stride() == 2) {
            source.select(ranks.first() + 1, 2, ranks.count() - 1, kept);
        } else if (ranks.stride() > 2) {
            for (int i = 0; i < ranks.count(); i++) {
                passShared(ranks.at(i));
            }
        }
        nextRank = ranks.last() + 1;
    }

    private void passShared(int rank) {
        passUnsharedBefore(rank);
        if (keepsShared) {
            kept.add(source.member(rank));
        }
        nextRank = rank + 1;
    }

    private void passUnsharedBefore(int rank) {
        if (!keepsShared) {
            source.select(nextRank, 1, rank - nextRank, kept);
        }
        nextRank = rank;
    }
}
