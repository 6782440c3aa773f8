package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A zone with Cluster routing: a way goes up the source's link, over the backbone and down the destination's link. */
public final class StarZone extends DeclaredZone {
    private final Map<Integer, HostLinks> declared = new HashMap<>();
    private @Nullable HostLinks[] hostLinks = {};
    private @Nullable LinkGroup backbone;

    private record HostLinks(LinkGroup up, LinkGroup down) {}

    public StarZone(Place place) {
        super(place);
    }

    /** False if the zone has a backbone already. */
    public boolean setBackbone(LinkGroup link) {
        boolean first = backbone == null;
        backbone = link;
        return first;
    }

    /** False if the member has its links already. */
    public boolean setHostLinks(int member, LinkGroup up, LinkGroup down) {
        return declared.put(member, new HostLinks(up, down)) == null;
    }

    @Override
    public String routing() {
        return "Cluster";
    }

    @Override
    public void seal(LinkGroup loopback) {
        hostLinks = new HostLinks[memberCount()];
        for (int member = 0; member < hostLinks.length; member++) {
            hostLinks[member] = declared.get(member);
        }
    }

    @Override
    boolean walk(int from, int to, Trail trail, int nesting) {
        int start = trail.count();
        Edge loopback = from == to ? edge(from, to) : null;
        if (loopback != null) {
            for (LinkGroup link : loopback.links()) {
                addOnce(link, trail, start);
            }
            return true;
        }
        HostLinks source = hostLinks[from];
        HostLinks destination = hostLinks[to];
        if (source == null && destination == null) {
            return noRoute(from, to, trail) || !holdsZones();
        }
        addOnce(source == null ? null : source.up(), trail, start);
        addOnce(backbone, trail, start);
        addOnce(destination == null ? null : destination.down(), trail, start);
        return true;
    }

    private static void addOnce(@Nullable LinkGroup link, Trail trail, int start) {
        if (link == null) {
            return;
        }
        for (int index = start; index < trail.count(); index++) {
            if (trail.link(index) == link.first()) {
                return;
            }
        }
        trail.add(link, 0);
    }

    @Override
    double leastLatencyS() {
        double upS = leastHostLinkLatencyS(true);
        double downS = leastHostLinkLatencyS(false);
        Set<Integer> links = new HashSet<>();
        boolean reused = false;
        for (HostLinks host : declared.values()) {
            reused |= !links.add(host.up().first());
            reused |= host.down().first() != host.up().first()
                    && !links.add(host.down().first());
        }
        // A link that serves both ends is crossed once.
        return (reused ? Math.max(upS, downS) : upS + downS) + backboneLatencyS();
    }

    @Override
    double leastAccessLatencyS(int router, boolean toRouter) {
        double leastS = leastHostLinkLatencyS(toRouter);
        for (int member = 0; member < hostLinks.length; member++) {
            if (isHost(member) && hostLinks[member] == null) {
                return 0;
            }
        }
        return leastS + backboneLatencyS();
    }

    private double backboneLatencyS() {
        return backbone == null ? 0 : backbone.quality().latencyS();
    }

    /** The backbone is counted by the callers, even where it is a host's link as well. */
    private double leastHostLinkLatencyS(boolean up) {
        double leastS = Double.POSITIVE_INFINITY;
        for (int member = 0; member < hostLinks.length; member++) {
            HostLinks host = hostLinks[member];
            if (host != null) {
                LinkGroup link = up ? host.up() : host.down();
                leastS = Math.min(
                        leastS, link.equals(backbone) ? 0 : link.quality().latencyS());
            } else if (isHost(member)) {
                leastS = 0;
            }
        }
        return leastS;
    }
}
