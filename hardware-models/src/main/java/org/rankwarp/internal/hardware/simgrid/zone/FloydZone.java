package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** Finds all ways at once, trying the members as stops in their order and taking only strict gains. */
public final class FloydZone extends GraphZone {
    private static final int MOST_MEMBERS = 1 << 13;

    /** Twice this still fits an int. */
    private static final int UNREACHED = Integer.MAX_VALUE / 2;

    /** For each pair, the place in {@link #edges()} of the last edge on its way, or {@link #NO_EDGE}. */
    private int[][] lastEdgesFrom = {};

    public FloydZone(Place place) {
        super(place);
    }

    @Override
    public String routing() {
        return "Floyd";
    }

    @Override
    public void seal(LinkGroup loopback) {
        int size = memberCount();
        if (size > MOST_MEMBERS) {
            throw new InputException("a Floyd zone may have at most " + Quantities.formatCount(MOST_MEMBERS)
                    + " members, but this one has " + Quantities.formatCount(size) + "; use Dijkstra, or nest zones");
        }
        addLoopbacks(loopback);
        int[][] costs = new int[size][size];
        lastEdgesFrom = new int[size][size];
        for (int from = 0; from < size; from++) {
            Arrays.fill(costs[from], UNREACHED);
            Arrays.fill(lastEdgesFrom[from], NO_EDGE);
        }
        int[] neighbours = new int[size];
        for (int index = 0; index < edges().size(); index++) {
            Edge edge = edges().get(index);
            costs[edge.from()][edge.to()] = edge.links().length;
            lastEdgesFrom[edge.from()][edge.to()] = index;
            if (edge.from() != edge.to() && (edge.from() < edge.to() || edge(edge.to(), edge.from()) == null)) {
                neighbours[edge.from()]++;
                neighbours[edge.to()]++;
            }
        }
        for (int via = 0; via < size; via++) {
            // A dead end, as most hosts are, shortens no way but perhaps that from its neighbour to itself.
            boolean deadEnd = neighbours[via] < 2;
            for (int from = 0; from < size; from++) {
                if (costs[from][via] < UNREACHED) {
                    relax(costs, from, via, deadEnd ? from : 0, deadEnd ? from + 1 : size);
                }
            }
        }
    }

    private void relax(int[][] costs, int from, int via, int firstTo, int endTo) {
        int[] direct = costs[from];
        int[] onward = costs[via];
        int toVia = direct[via];
        for (int to = firstTo; to < endTo; to++) {
            if (toVia + onward[to] < direct[to]) {
                direct[to] = toVia + onward[to];
                lastEdgesFrom[from][to] = lastEdgesFrom[via][to];
            }
        }
    }

    /** Adds a way's edges from the first to the last, and crosses each zone between them from gateway to gateway. */
    @Override
    boolean walk(int from, int to, Trail trail, int nesting) {
        int[] lastEdges = lastEdgesFrom[from];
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
}
