package org.rankwarp.internal.hardware.simgrid.zone;

import org.jspecify.annotations.Nullable;

/**
 * A declared route in one direction.
 *
 * @param links groups of one link each
 * @param exit where a route between zones leaves the first; null between hosts or routers
 * @param entry where it enters the second
 */
public record Edge(
        int from,
        int to,
        LinkGroup[] links,
        @Nullable Point exit,
        @Nullable Point entry) {
    double latencyS() {
        double sumS = 0;
        for (LinkGroup link : links) {
            sumS += link.quality().latencyS();
        }
        return sumS;
    }
}
