package org.rankwarp.internal.mpi.call.topologies;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.call.communicators.Construction;
import org.rankwarp.internal.mpi.call.communicators.Site;
import org.rankwarp.internal.mpi.topology.ProcessTopology;

/** MPI_Cart_create and MPI_Graph_create, which put a topology on the first ranks of a communicator. */
final class Overlay extends Construction {
    private final CommonTopology common;

    private Overlay(Site site) {
        super(site, null);
        common = new CommonTopology(site.memberCount());
    }

    static Overlay join(MpiRank caller, Communicator parent, ProcessTopology topology) {
        Overlay overlay = join(caller, parent.requireIntra(), Overlay.class, Overlay::new);
        overlay.common.enter(parent.rank(), topology, topology.hashCode());
        return overlay;
    }

    @Override
    protected IntFunction<@Nullable SharedCommunicator> build() {
        ProcessTopology topology = common.agreed();
        SharedCommunicator made =
                topology.size() == 0 ? null : site.newPrefix(topology.size()).withTopology(topology);
        return member -> member < topology.size() ? made : null;
    }
}
