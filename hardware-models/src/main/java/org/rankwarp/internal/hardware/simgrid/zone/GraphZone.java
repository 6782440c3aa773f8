package org.rankwarp.internal.hardware.simgrid.zone;

/** Chains declared routes into the way with the fewest links. Its kinds differ in how they break ties. */
abstract class GraphZone extends DeclaredZone {
    static final int NO_EDGE = -1;

    GraphZone(Place place) {
        super(place);
    }

    @Override
    final double leastLatencyS() {
        return Math.min(leastEdgeLatencyS(true, true), leastEdgeLatencyS(true, false) + leastEdgeLatencyS(false, true));
    }

    @Override
    final double leastAccessLatencyS(int router, boolean toRouter) {
        return leastEdgeLatencyS(toRouter, !toRouter);
    }
}
