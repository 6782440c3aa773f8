package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.Optional;

/** Knows only the routes that are declared. */
public final class FullZone extends DeclaredZone {
    public FullZone(Place place) {
        super(place);
    }

    @Override
    public String routing() {
        return "Full";
    }

    @Override
    public void seal(LinkGroup loopback) {
        addLoopbacks(loopback);
    }

    /** The name of a host that lacks a route to that member or from it, if there is one. */
    public Optional<String> hostCutOffFrom(int gateway) {
        for (int member = 0; member < memberCount(); member++) {
            if (isHost(member) && (edge(member, gateway) == null || edge(gateway, member) == null)) {
                return Optional.of(memberName(member));
            }
        }
        return Optional.empty();
    }

    @Override
    boolean walk(int from, int to, Trail trail, int nesting) {
        Edge edge = edge(from, to);
        if (edge == null) {
            // SimGrid takes an undeclared stretch to have no links, and objects only if a whole route has none.
            return noRoute(from, to, trail) || !holdsZones();
        }
        trail.add(edge);
        trail.setGateways(edge.exit(), edge.entry());
        return true;
    }

    @Override
    double leastLatencyS() {
        return leastEdgeLatencyS(true, true);
    }

    @Override
    double leastAccessLatencyS(int router, boolean toRouter) {
        double leastS = Double.POSITIVE_INFINITY;
        for (int member = 0; member < memberCount(); member++) {
            if (isHost(member)) {
                Edge edge = toRouter ? edge(member, router) : edge(router, member);
                leastS = Math.min(leastS, edge == null ? 0 : edge.latencyS());
            }
        }
        return leastS;
    }
}
