package org.rankwarp.internal.hardware.routing;

/**
 * The routes of one topology under one routing, computed from coordinates. Immutable, so all threads share it.
 *
 * <p>An endpoint is a NIC, numbered {@code node * nics + nic}. A link is one direction of a cable, or a trunk: cables
 * over which adaptive routing sprays packets evenly, so that they act as one link with their summed bandwidth.
 */
public interface Router {
    /** Links are numbered from 0. Some numbers may be unused. */
    int linkCount();

    double bandwidthBytesPerS(int link);

    /** The largest bandwidth of any link, trunks included. */
    double largestBandwidthBytesPerS();

    /** For people, such as "global links from group 3 to group 4". */
    String linkName(int link);

    /** The link's key under {@code topology.links}, such as "endpoint" or "global". */
    String linkTier(int link);

    /** No route between two different nodes has less latency. It is the run's lookahead. */
    long leastLatencyPs();

    /**
     * No route from a node to itself has less latency. Such routes exist only on machines with {@code PostingRules};
     * elsewhere this is {@link Long#MAX_VALUE}.
     */
    default long leastSelfLatencyPs() {
        return Long.MAX_VALUE;
    }

    /** Whether routes have other shares than 1. If so, a short route between two nodes has a share near 1. */
    default boolean hasUnequalShares() {
        return false;
    }

    default TransferShape transferShape() {
        return TransferShape.IDEAL;
    }

    /** The latency of choice 0, without building the route. */
    long latencyPs(int source, int destination);

    /** How many routes a transfer may choose from by load: 1 unless the routing is adaptive, and at most 8. */
    int choiceCount(int source, int destination);

    /** Overwrites {@code route} with a choice between endpoints of different nodes. Choice 0 is the default one. */
    void route(int source, int destination, int choice, Route route);
}
