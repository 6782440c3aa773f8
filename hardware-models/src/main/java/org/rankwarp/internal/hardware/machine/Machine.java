package org.rankwarp.internal.hardware.machine;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.EqualProcessors;
import org.rankwarp.internal.hardware.node.PostingRules;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.node.MessageCosts;
import org.rankwarp.internal.hardware.node.NodeSpec;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.hardware.routing.Routers;
import org.rankwarp.internal.hardware.routing.Routing;
import org.rankwarp.internal.hardware.topology.Topology;

/**
 * A whole machine. Immutable.
 *
 * @param nodeCount its nodes are the first that many of the topology
 */
public record Machine(
        String name, int nodeCount, NodeSpec node, MessageCosts messageCosts, Topology topology, Routing routing, long testDelayPs, long probeDelayPs) {

    public Processors processors() {
        return new EqualProcessors(node.cores(), node.flopsPerS());
    }

    /** Null where a send and its receive meet through messages. */
    public @Nullable PostingRules postingRules() {
        return null;
    }

    /** Whether the k-th unsuccessful test or probe in a row takes k times its delay. */
    public boolean pollsBackOff() {
        return false;
    }

    /** The seed decides among equally good fixed routes. */
    public Router router(long seed) {
        return Routers.of(topology, nodeCount, node.nics(), routing, seed);
    }

    /** Of one NIC, in each direction. */
    public double endpointBandwidthBytesPerS() {
        return topology.endpointLink().bandwidthBytesPerS();
    }
}
