package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.List;

/** Chains declared routes into the way with the fewest links. Its kinds differ in how they break ties. */
abstract class GraphZone extends DeclaredZone {
    static final int NO_EDGE = -1;

    GraphZone(Place place) {
        super(place);
    }

    /** For each member, the place in {@link #edges()} of the last edge on the way to it, or {@link #NO_EDGE}. */
    abstract int[] lastEdgesFrom(int from);

    /** Adds a way's edges from the first to the last, and crosses each zone between them from gateway to gateway. */
    final boolean walkForwards(int from, int to, Trail trail, int nesting) {
        int[] lastEdges = lastEdgesFrom(from);
        if (lastEdges[to] == NO_EDGE) {
            return noRoute(from, to, trail);
        }
        List<Edge> stack = trail.edgeStack();
        int bottom = stack.size();
        int member = to;
        do {
            stack.add(edges().get(lastEdges[member]));
            member = stack.getLast().from();
        } while (member != from);
        Point exit = stack.getLast().exit();
        Point entered = null;
        while (stack.size() > bottom) {
            Edge edge = stack.removeLast();
            Point leaving = edge.exit();
            if (entered != null && leaving != null && !Walks.connect(entered, leaving, trail, nesting)) {
                return false;
            }
            trail.add(edge);
            entered = edge.entry();
        }
        trail.setGateways(exit, entered);
        return true;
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
