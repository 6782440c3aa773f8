package org.rankwarp.internal.hardware.machine;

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
        String name, int nodeCount, NodeSpec node, MessageCosts messageCosts, Topology topology, Routing routing) {

    /** The seed decides among equally good fixed routes. */
    public Router router(long seed) {
        return Routers.of(topology, nodeCount, node.nics(), routing, seed);
    }

    /** Of one NIC, in each direction. */
    public double endpointBandwidthBytesPerS() {
        return topology.endpointLink().bandwidthBytesPerS();
    }
}
