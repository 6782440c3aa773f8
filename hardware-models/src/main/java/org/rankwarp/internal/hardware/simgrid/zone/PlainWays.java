package org.rankwarp.internal.hardware.simgrid.zone;

import org.rankwarp.internal.hardware.routing.Route;

/**
 * The ways between different hosts of a cluster that has nothing on them but equal cables, with a shared link for each
 * direction. No link is on both a way and its reverse, and all else follows from the number of hops.
 */
public interface PlainWays {
    int mostHops();

    int hopCount(int from, int to);

    /**
     * Loads the route with the links that a walk would find, in their order, and returns how many they are. Those of
     * the reverse way follow, unless their weight is 0.
     */
    int load(int from, int to, int reverseWeight, Route route);

    /** Adds one of the cables to a trail. */
    void addSample(Trail trail);
}
