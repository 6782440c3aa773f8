package org.rankwarp.internal.hardware.simgrid;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.simgrid.config.Overheads;
import org.rankwarp.internal.hardware.simgrid.zone.NameRange;
import org.rankwarp.internal.hardware.simgrid.zone.Point;

/**
 * Hosts with consecutive numbers that differ only in name: those of a cluster, or a single one.
 *
 * @param first where the first of them stands
 * @param names null for a single host, which its zone names
 */
public record HostGroup(Point first, @Nullable NameRange names, int cores, double flopsPerS, Overheads overheads) {
    int size() {
        return names == null ? 1 : names.size();
    }

    String name(int index) {
        return names == null ? first.name() : names.name(index);
    }
}
