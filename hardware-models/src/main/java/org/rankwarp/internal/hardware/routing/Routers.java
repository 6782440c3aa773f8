package org.rankwarp.internal.hardware.routing;

import org.rankwarp.internal.hardware.topology.Dragonfly;
import org.rankwarp.internal.hardware.topology.FatTree;
import org.rankwarp.internal.hardware.topology.Flat;
import org.rankwarp.internal.hardware.topology.Topology;
import org.rankwarp.internal.hardware.topology.Torus;

/** Picks the router of a topology and a routing. */
public final class Routers {
    private Routers() {}

    /** For the first {@code nodes} nodes of the topology. The seed decides among equally good fixed routes. */
    public static Router of(Topology topology, int nodes, int nics, Routing routing, long seed) {
        Endpoints endpoints = new Endpoints(nodes, nics, topology.endpointLink(), seed);
        boolean adaptive = routing == Routing.ADAPTIVE;
        boolean valiant = routing == Routing.VALIANT;
        if (topology instanceof Dragonfly dragonfly) {
            return adaptive
                    ? new AdaptiveDragonflyRouter(dragonfly, endpoints)
                    : new FixedDragonflyRouter(dragonfly, endpoints, valiant);
        }
        if (topology instanceof FatTree tree) {
            return new FatTreeRouter(tree, endpoints, routing);
        }
        if (topology instanceof Torus torus) {
            return new TorusRouter(torus, endpoints, routing);
        }
        if (topology instanceof Flat) {
            return new FlatRouter(endpoints);
        }
        throw new IllegalArgumentException("no router for " + topology.describe());
    }
}
