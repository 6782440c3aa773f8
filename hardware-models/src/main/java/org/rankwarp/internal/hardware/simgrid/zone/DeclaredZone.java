package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;

/** A {@code <zone>}, whose members and routes are listed one by one. */
public abstract class DeclaredZone extends Zone {
    private final List<String> names = new ArrayList<>();
    private final List<Kind> kinds = new ArrayList<>();
    private final EdgeTable edges = new EdgeTable();

    /** What a member is. */
    public enum Kind {
        HOST,
        ROUTER,
        ZONE
    }

    DeclaredZone(Place place) {
        super(place);
    }

    /** Returns the new member's number. */
    public final int addMember(String name, Kind kind) {
        if (!kinds.isEmpty() && holdsZones() != (kind == Kind.ZONE)) {
            throw new InputException("zone '" + place().name() + "' would hold both zones and hosts or routers;"
                    + " put the hosts and routers in a zone of their own");
        }
        names.add(name);
        kinds.add(kind);
        return names.size() - 1;
    }

    /** False if there is a route with these ends already. */
    public final boolean addEdge(Edge edge) {
        return edges.add(edge);
    }

    /** Ends the zone's declaration. The loopback serves hosts that have no route to themselves. */
    public abstract void seal(LinkGroup loopback);

    @Override
    public final boolean isHost(int member) {
        return kinds.get(member) == Kind.HOST;
    }

    @Override
    final String memberName(int member) {
        return names.get(member);
    }

    @Override
    final List<Edge> edges() {
        return edges.all();
    }

    final @Nullable Edge edge(int from, int to) {
        return edges.find(from, to);
    }

    final int memberCount() {
        return names.size();
    }

    final boolean holdsZones() {
        return !kinds.isEmpty() && kinds.getFirst() == Kind.ZONE;
    }

    final void addLoopbacks(LinkGroup loopback) {
        LinkGroup[] links = {loopback};
        for (int member = 0; member < memberCount() && !holdsZones(); member++) {
            edges.add(new Edge(member, member, links, null, null));
        }
    }

    /** The least latency of a declared route between different members that starts, or ends, at a host if asked to. */
    final double leastEdgeLatencyS(boolean fromHost, boolean toHost) {
        double leastS = Double.POSITIVE_INFINITY;
        for (Edge edge : edges.all()) {
            if (edge.from() != edge.to() && (!fromHost || isHost(edge.from())) && (!toHost || isHost(edge.to()))) {
                leastS = Math.min(leastS, edge.latencyS());
            }
        }
        return leastS;
    }
}
