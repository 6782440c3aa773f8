package org.rankwarp.internal.hardware.simgrid;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.simgrid.zone.PlainWays;

/**
 * The routes within one cluster with {@link PlainWays}, which need neither a walk through zones nor a merge of links.
 *
 * @param terms by the number of hops
 */
record PlainRoutes(PlainWays ways, int firstHost, int hostLimit, Terms[] terms, int reverseWeight) {
    /** What a route has beside its links. */
    record Terms(long latencyPs, double share, double boundBytesPerS) {}

    /** The source is one of the cluster's hosts. */
    boolean covers(int source, int destination) {
        return destination >= firstHost && destination < hostLimit && destination != source;
    }

    long latencyPs(int source, int destination) {
        return terms[ways.hopCount(source - firstHost, destination - firstHost)].latencyPs();
    }

    void route(int source, int destination, Route route) {
        route.clear();
        Terms own = terms[ways.load(source - firstHost, destination - firstHost, reverseWeight, route)];
        route.addLatency(own.latencyPs());
        route.setShare(own.share());
        route.limitRate(own.boundBytesPerS());
    }
}
