package org.rankwarp.internal.workloads.goal;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.program.GraphShape;

/** All about a rank's operations but their peers. Ranks that differ only in peers share one. */
final class RankProfile {
    final GraphShape shape;
    final PackedColumn tags;
    final PackedColumn amounts;
    final int sendsAtOnce;

    RankProfile(GraphShape shape, int sendsAtOnce, PackedColumn tags, PackedColumn amounts) {
        this.shape = shape;
        this.sendsAtOnce = sendsAtOnce;
        this.tags = tags;
        this.amounts = amounts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RankProfile that
                && shape.equals(that.shape)
                && tags.equals(that.tags)
                && amounts.equals(that.amounts);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * shape.hashCode() + tags.hashCode()) + amounts.hashCode();
    }
}
