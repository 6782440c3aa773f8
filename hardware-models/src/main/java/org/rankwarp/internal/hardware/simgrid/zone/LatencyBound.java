package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A lower bound on the latency between two different hosts, found without walking all pairs. */
public final class LatencyBound {
    private final Set<Point> exits = new HashSet<>();
    private final Set<Point> entries = new HashSet<>();
    private double insideS = Double.POSITIVE_INFINITY;
    private double crossingS = Double.POSITIVE_INFINITY;

    private LatencyBound() {}

    /**
     * A way that leaves its zone leads from the host to a gateway in that zone, over at least one route between zones,
     * and from a gateway to the other host. Infinite if no two hosts are connected.
     */
    public static double leastS(List<Zone> zones) {
        LatencyBound bound = new LatencyBound();
        for (Zone zone : zones) {
            bound.insideS = Math.min(bound.insideS, zone.leastLatencyS());
            for (Edge bypass : zone.memberBypasses().all()) {
                bound.insideS = Math.min(bound.insideS, bypass.latencyS());
            }
            bound.addCrossings(zone.edges());
            bound.addCrossings(zone.zoneBypasses().all());
        }
        return Math.min(bound.insideS, accessS(bound.exits, true) + bound.crossingS + accessS(bound.entries, false));
    }

    private void addCrossings(List<Edge> edges) {
        for (Edge edge : edges) {
            Point exit = edge.exit();
            Point entry = edge.entry();
            if (exit != null && entry != null) {
                exits.add(exit);
                entries.add(entry);
                crossingS = Math.min(crossingS, edge.latencyS());
            }
        }
    }

    private static double accessS(Set<Point> gateways, boolean outwards) {
        double leastS = Double.POSITIVE_INFINITY;
        for (Point gateway : gateways) {
            if (gateway.isHost() || !gateway.zone().memberBypasses().all().isEmpty()) {
                return 0;
            }
            leastS = Math.min(leastS, gateway.zone().leastAccessLatencyS(gateway.member(), outwards));
        }
        return leastS;
    }
}
