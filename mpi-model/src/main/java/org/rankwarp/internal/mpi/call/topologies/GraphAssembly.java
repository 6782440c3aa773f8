package org.rankwarp.internal.mpi.call.topologies;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.call.communicators.Construction;
import org.rankwarp.internal.mpi.call.communicators.Site;
import org.rankwarp.internal.mpi.collective.Algorithm;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.topology.DistributedGraph;
import org.rankwarp.internal.mpi.topology.EdgeList;

/** The two constructors of distributed graphs. */
abstract class GraphAssembly extends Construction {
    private GraphAssembly(Site site, @Nullable Schedule exchange) {
        super(site, exchange);
    }

    /** Any rank may name any edge. */
    static GraphAssembly join(MpiRank caller, Communicator parent, EdgeList edges) {
        Scattered assembly = join(caller, parent.requireIntra(), Scattered.class, Scattered::new);
        assembly.edges[parent.rank()] = edges;
        return assembly;
    }

    /** Each rank names its own edges, so none has to travel. */
    static GraphAssembly join(MpiRank caller, Communicator parent, EdgeList into, EdgeList outOf) {
        Adjacent assembly = join(caller, parent.requireIntra(), Adjacent.class, Adjacent::new);
        assembly.into[parent.rank()] = into;
        assembly.outOf[parent.rank()] = outOf;
        return assembly;
    }

    abstract DistributedGraph graph();

    @Override
    protected final IntFunction<@Nullable SharedCommunicator> build() {
        SharedCommunicator made = site.newPrefix(site.memberCount()).withTopology(graph());
        return _ -> made;
    }

    /** A reduce-scatter tells each rank its two degrees. The messages with the edges themselves are not timed. */
    private static final class Scattered extends GraphAssembly {
        final EdgeList[] edges;

        Scattered(Site site) {
            super(site, site.plan(Operation.REDUCE_SCATTER_BLOCK, Algorithm.RECURSIVE_HALVING, 2L * Integer.BYTES));
            edges = new EdgeList[site.memberCount()];
        }

        @Override
        DistributedGraph graph() {
            return DistributedGraph.of(Arrays.asList(edges));
        }
    }

    private static final class Adjacent extends GraphAssembly {
        final EdgeList[] into;
        final EdgeList[] outOf;

        Adjacent(Site site) {
            super(site, null);
            into = new EdgeList[site.memberCount()];
            outOf = new EdgeList[site.memberCount()];
        }

        @Override
        DistributedGraph graph() {
            return DistributedGraph.ofAdjacent(Arrays.asList(into), Arrays.asList(outOf));
        }
    }
}
