package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;

/**
 * What a built-in workload is made from.
 *
 * @param workload the settings, with all defaults filled in
 */
record Job(Setting workload, CollectiveChoices choices, Placement placement, Iterations iterations) {
    int rankCount() {
        return placement.rankCount();
    }

    long sizeBytes() {
        return workload.get("size").bytes();
    }

    /** A setting that names a rank. */
    int rank(String key) {
        return (int) workload.get(key).count(0, rankCount() - 1L);
    }

    void requireTwoRanks() {
        if (rankCount() < 2) {
            Setting name = workload.get("name");
            throw name.error(name.text() + " needs at least 2 ranks, but the run has " + rankCount());
        }
    }
}
