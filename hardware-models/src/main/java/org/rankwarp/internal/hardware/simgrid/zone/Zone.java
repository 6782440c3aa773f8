package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A part of a platform that routes between its members, which are either hosts and routers, or zones. Members are
 * numbered in the order of declaration. A zone changes only until it is sealed.
 */
public abstract class Zone {
    private final Place place;
    private final int depth;
    private final EdgeTable memberBypasses = new EdgeTable();
    private final EdgeTable zoneBypasses = new EdgeTable();

    /**
     * Where a zone stands.
     *
     * @param number unique in the platform
     * @param origin its file and line
     * @param member its number in its parent
     */
    public record Place(
            String name,
            int number,
            String origin,
            @Nullable Zone parent,
            int member) {}

    Zone(Place place) {
        this.place = place;
        Zone parent = place.parent();
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    public final Place place() {
        return place;
    }

    public final int depth() {
        return depth;
    }

    /** Whether this zone is that one, or lies in it. */
    public final boolean isWithin(Zone outer) {
        return depth >= outer.depth && ancestor(depth - outer.depth).place.number() == outer.place.number();
    }

    /** Adds a bypass between two members, or with gateways between two zones, given by their numbers. */
    public final boolean addBypass(Edge edge) {
        return (edge.exit() == null ? memberBypasses : zoneBypasses).add(edge);
    }

    /** As a platform file names this kind of routing. */
    public abstract String routing();

    public abstract boolean isHost(int member);

    abstract String memberName(int member);

    /** Adds the way between two members, and between zones sets the gateways. False if there is none. */
    abstract boolean walk(int from, int to, Trail trail, int nesting);

    /** No way between two different hosts of this zone has less latency. Infinite if there is no such way. */
    abstract double leastLatencyS();

    /** No way from a host of this zone to that router, or else from the router to a host, has less latency. */
    abstract double leastAccessLatencyS(int router, boolean toRouter);

    /** The declared routes between members. */
    List<Edge> edges() {
        return List.of();
    }

    final Zone ancestor(int levelsUp) {
        Zone zone = this;
        for (int level = 0; level < levelsUp; level++) {
            zone = Objects.requireNonNull(zone.place.parent());
        }
        return zone;
    }

    final EdgeTable memberBypasses() {
        return memberBypasses;
    }

    final EdgeTable zoneBypasses() {
        return zoneBypasses;
    }

    final boolean noRoute(int from, int to, Trail trail) {
        return trail.fail("zone '" + place.name() + "' (" + place.origin() + ") has no route from '" + memberName(from)
                + "' to '" + memberName(to) + "'");
    }
}
