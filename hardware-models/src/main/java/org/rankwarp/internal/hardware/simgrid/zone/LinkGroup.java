package org.rankwarp.internal.hardware.simgrid.zone;

import org.jspecify.annotations.Nullable;

/**
 * Links with consecutive numbers that differ in nothing else, so that a cluster needs no object for each.
 *
 * @param name of the link if it was declared by itself, else what the owner needs to name each
 * @param owner the cluster that made these links
 */
public record LinkGroup(
        int first,
        int count,
        LinkQuality quality,
        String tier,
        String name,
        @Nullable ClusterZone owner) {
    public String linkName(int link) {
        return owner == null ? name : owner.linkName(this, link - first);
    }
}
