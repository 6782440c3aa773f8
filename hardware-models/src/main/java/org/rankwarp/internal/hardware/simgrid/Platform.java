package org.rankwarp.internal.hardware.simgrid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.hardware.simgrid.config.Configuration;
import org.rankwarp.internal.hardware.simgrid.zone.ClusterZone;
import org.rankwarp.internal.hardware.simgrid.zone.Links;
import org.rankwarp.internal.hardware.simgrid.zone.Zone;

/**
 * What a SimGrid platform file describes. Nothing in it changes once it has been read.
 *
 * @param zones the outermost comes first
 * @param options each option in force, by its name
 * @param notes about what was accepted but has no effect
 */
public record Platform(
        Path file,
        Hosts hosts,
        Links links,
        List<Zone> zones,
        Configuration configuration,
        Map<String, String> options,
        List<String> notes) {

    /** One line for people. */
    public String describe() {
        List<ClusterZone> clusters = new ArrayList<>();
        for (Zone zone : zones) {
            if (zone instanceof ClusterZone cluster) {
                clusters.add(cluster);
            }
        }
        if (clusters.size() == 1 && clusters.getFirst().hostCount() == hosts.count()) {
            return "SimGrid platform, " + clusters.getFirst().describe();
        }
        int others = zones.size() - clusters.size();
        return "SimGrid platform of " + others + (others == 1 ? " zone" : " zones")
                + (clusters.isEmpty()
                        ? ""
                        : " and " + clusters.size() + (clusters.size() == 1 ? " cluster" : " clusters"));
    }

    /** The kinds of routing in its zones. */
    public String describeRouting() {
        List<String> kinds = new ArrayList<>();
        for (Zone zone : zones) {
            if (!kinds.contains(zone.routing())) {
                kinds.add(zone.routing());
            }
        }
        return "SimGrid's " + String.join(", ", kinds);
    }
}
