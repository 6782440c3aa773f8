package org.rankwarp.internal.hardware.simgrid.zone;

/** Has no links between its members; a host in it is reached only as a gateway. */
public final class UnroutedZone extends DeclaredZone {
    public UnroutedZone(Place place) {
        super(place);
    }

    @Override
    public String routing() {
        return "None";
    }

    @Override
    public void seal(LinkGroup loopback) {}

    @Override
    boolean walk(int from, int to, Trail trail, int nesting) {
        return noRoute(from, to, trail);
    }

    @Override
    double leastLatencyS() {
        return Double.POSITIVE_INFINITY;
    }

    @Override
    double leastAccessLatencyS(int router, boolean toRouter) {
        return Double.POSITIVE_INFINITY;
    }
}
