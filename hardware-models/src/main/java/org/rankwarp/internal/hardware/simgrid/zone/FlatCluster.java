package org.rankwarp.internal.hardware.simgrid.zone;

import org.jspecify.annotations.Nullable;

/** Hosts around one switch or backbone. The member after the hosts is the router, which has no cable. */
public final class FlatCluster extends ClusterZone {
    private final String routerName;
    private final LinkGroup cables;
    private final @Nullable LinkGroup backbone;

    public FlatCluster(Place place, Parts parts, String routerName, @Nullable LinkGroup backbone, Links links) {
        super(place, parts, links);
        this.routerName = routerName;
        this.cables = cables(hostCount(), "endpoint", HOST_CABLE, links);
        this.backbone = backbone;
    }

    public Point router() {
        return new Point(this, hostCount());
    }

    @Override
    public String routing() {
        return "FLAT";
    }

    @Override
    public String describe() {
        return backbone == null ? "flat cluster" : "flat cluster with a backbone";
    }

    @Override
    String memberName(int member) {
        return isHost(member) ? super.memberName(member) : routerName;
    }

    /** No link is crossed twice, not even on the way from a host to itself. */
    @Override
    void walkCables(int from, int to, Trail trail) {
        if (isHost(from)) {
            addHostLimiter(from, trail);
            addCable(cables, from, true, trail);
        }
        if (isHost(from) || isHost(to)) {
            trail.addIfPresent(backbone, 0);
        }
        if (isHost(to) && (from != to || splitDuplex())) {
            addCable(cables, to, false, trail);
        }
        if (isHost(to) && from != to) {
            addHostLimiter(to, trail);
        }
    }

    @Override
    double leastLatencyS() {
        return hostCount() < 2 ? Double.POSITIVE_INFINITY : cable().latencyS() + leastAccessLatencyS(hostCount(), true);
    }

    @Override
    double leastAccessLatencyS(int router, boolean toRouter) {
        return cable().latencyS() + (backbone == null ? 0 : backbone.quality().latencyS());
    }

    @Override
    String fabricLinkName(LinkGroup group, int offset) {
        return group.name();
    }
}
