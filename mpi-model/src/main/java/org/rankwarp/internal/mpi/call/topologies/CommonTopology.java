package org.rankwarp.internal.mpi.call.topologies;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.communicators.Construction;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.topology.ProcessTopology;

/** A topology that all members must name alike. Rank 0's copy is kept, and of the others only a fingerprint. */
final class CommonTopology {
    private final int[] fingerprints;
    private @Nullable ProcessTopology first;

    CommonTopology(int memberCount) {
        fingerprints = new int[memberCount];
    }

    void enter(int member, ProcessTopology topology, int fingerprint) {
        fingerprints[member] = fingerprint;
        if (member == 0) {
            first = topology;
        }
    }

    ProcessTopology agreed() {
        Construction.requireSame(fingerprints, 0, fingerprints.length, ErrorClass.ARG, "the topology");
        return Objects.requireNonNull(first);
    }
}
