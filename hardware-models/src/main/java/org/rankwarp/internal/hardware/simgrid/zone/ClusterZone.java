package org.rankwarp.internal.hardware.simgrid.zone;

import org.jspecify.annotations.Nullable;

/** A {@code <cluster>}: hosts that are all alike, with ways that follow from their numbers. */
public abstract class ClusterZone extends Zone {
    static final String HOST_CABLE = "cable of";

    private static final String HOST_LIMITER = "limiter of";
    private static final String LOOPBACK = "loopback of";

    private final Parts parts;
    private final @Nullable LinkGroup loopbacks;
    private final @Nullable LinkGroup hostLimiters;

    /**
     * What every topology is built from.
     *
     * @param splitDuplex whether a cable is a link for each direction, or one for both
     */
    public record Parts(
            NameRange hosts,
            LinkQuality cable,
            boolean splitDuplex,
            @Nullable LinkQuality loopback,
            @Nullable LinkQuality limiter) {}

    ClusterZone(Place place, Parts parts, Links links) {
        super(place);
        this.parts = parts;
        LinkQuality loopback = parts.loopback();
        this.loopbacks = loopback == null ? null : links.add(hostCount(), loopback, "loopback", LOOPBACK, this);
        this.hostLimiters = limiters(hostCount(), HOST_LIMITER, links);
    }

    /** One line for people. */
    public abstract String describe();

    /** Null unless its ways are that simple. */
    public @Nullable PlainWays plainWays() {
        return null;
    }

    /** Adds the way between two members, which are the same only if there is no loopback. */
    abstract void walkCables(int from, int to, Trail trail);

    /** For people: a link that is neither a host's cable nor its limiter or loopback. */
    abstract String fabricLinkName(LinkGroup group, int offset);

    @Override
    public boolean isHost(int member) {
        return member < hostCount();
    }

    @Override
    String memberName(int member) {
        return parts.hosts().name(member);
    }

    @Override
    final boolean walk(int from, int to, Trail trail, int nesting) {
        int start = trail.count();
        if (from == to && loopbacks != null && isHost(from)) {
            trail.add(loopbacks, from);
        } else {
            walkCables(from, to, trail);
        }
        if (trail.count() == start) {
            trail.fail("cluster '" + place().name() + "' (" + place().origin()
                    + ") has no link from a host to itself; give it a loopback_bw");
        }
        return true;
    }

    @Override
    double leastAccessLatencyS(int router, boolean toRouter) {
        return 0;
    }

    public final int hostCount() {
        return parts.hosts().size();
    }

    final LinkQuality cable() {
        return parts.cable();
    }

    final boolean splitDuplex() {
        return parts.splitDuplex();
    }

    final boolean hasOnlyPlainCables() {
        return splitDuplex()
                && parts.limiter() == null
                && cable().sharing() == LinkQuality.Sharing.SHARED
                && memberBypasses().all().isEmpty();
    }

    final LinkGroup cables(long count, String tier, String name, Links links) {
        return links.add(splitDuplex() ? 2 * count : count, cable(), tier, name, this);
    }

    final @Nullable LinkGroup limiters(long count, String name, Links links) {
        LinkQuality limiter = parts.limiter();
        return limiter == null ? null : links.add(count, limiter, "limiter", name, this);
    }

    final void addCable(LinkGroup cables, int cable, boolean up, Trail trail) {
        trail.add(cables, splitDuplex() ? 2 * cable + (up ? 0 : 1) : cable);
    }

    final void addHostLimiter(int host, Trail trail) {
        trail.addIfPresent(hostLimiters, host);
    }

    final int cableAt(int offset) {
        return splitDuplex() ? offset / 2 : offset;
    }

    final String directionAt(int offset) {
        return splitDuplex() ? (offset % 2 == 0 ? ", up" : ", down") : "";
    }

    final String linkName(LinkGroup group, int offset) {
        return switch (group.name()) {
            case HOST_CABLE -> HOST_CABLE + " " + memberName(cableAt(offset)) + directionAt(offset);
            case HOST_LIMITER, LOOPBACK -> group.name() + " " + memberName(offset);
            default -> place().name() + ": " + fabricLinkName(group, offset);
        };
    }
}
