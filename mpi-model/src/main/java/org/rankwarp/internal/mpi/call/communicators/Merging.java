package org.rankwarp.internal.mpi.call.communicators;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.group.Group;

/** MPI_Intercomm_merge. If both groups are high or both low, they keep the intercommunicator's order. */
final class Merging extends Construction {
    private final int[] heights;

    private Merging(Site site) {
        super(site, null);
        heights = new int[site.memberCount()];
    }

    static Merging join(MpiRank caller, Communicator parent, boolean high) {
        Merging merging = join(caller, parent.requireInter(), Merging.class, Merging::new);
        merging.heights[parent.member()] = high ? 1 : 0;
        return merging;
    }

    @Override
    protected IntFunction<@Nullable SharedCommunicator> build() {
        SharedCommunicator parent = site.parent();
        int firstSize = parent.group().size();
        requireSame(heights, 0, firstSize, ErrorClass.NOT_SAME, "whether their group is high");
        requireSame(heights, firstSize, heights.length, ErrorClass.NOT_SAME, "whether their group is high");
        Group merged = heights[0] > heights[firstSize]
                ? Objects.requireNonNull(parent.remoteGroup()).union(parent.group())
                : parent.everyone();
        SharedCommunicator made = site.library().newCommunicator(merged, null);
        return _ -> made;
    }
}
