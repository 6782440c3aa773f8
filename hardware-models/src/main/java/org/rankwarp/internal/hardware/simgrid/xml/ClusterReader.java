package org.rankwarp.internal.hardware.simgrid.xml;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.simgrid.HostGroup;
import org.rankwarp.internal.hardware.simgrid.config.Overheads;
import org.rankwarp.internal.hardware.simgrid.config.Units;
import org.rankwarp.internal.hardware.simgrid.zone.ClusterZone;
import org.rankwarp.internal.hardware.simgrid.zone.DeclaredZone;
import org.rankwarp.internal.hardware.simgrid.zone.DragonflyCluster;
import org.rankwarp.internal.hardware.simgrid.zone.FatTreeCluster;
import org.rankwarp.internal.hardware.simgrid.zone.FlatCluster;
import org.rankwarp.internal.hardware.simgrid.zone.LinkGroup;
import org.rankwarp.internal.hardware.simgrid.zone.LinkQuality;
import org.rankwarp.internal.hardware.simgrid.zone.NameRange;
import org.rankwarp.internal.hardware.simgrid.zone.Point;
import org.rankwarp.internal.hardware.simgrid.zone.TorusCluster;
import org.rankwarp.internal.hardware.simgrid.zone.Zone;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** Reads {@code <cluster>} in its four topologies. */
final class ClusterReader {
    private static final String PARAMETERS = "topo_parameters";
    private static final int MOST_LEVELS = 32;

    private final Declarations declared;
    private int fatTreeHosts;

    ClusterReader(Declarations declared) {
        this.declared = declared;
    }

    void read(Element cluster, @Nullable DeclaredZone parent, Overheads overheads) {
        cluster.requireKnown(
                "id",
                "prefix",
                "suffix",
                "radical",
                "speed",
                "core",
                "bw",
                "lat",
                "sharing_policy",
                "topology",
                PARAMETERS,
                "bb_bw",
                "bb_lat",
                "bb_sharing_policy",
                "router_id",
                "limiter_link",
                "loopback_bw",
                "loopback_lat");
        Zone.Place place = declared.place(cluster, parent);
        String topology = cluster.choice("topology", "FLAT", "TORUS", "FAT_TREE", "DRAGONFLY");
        for (String attribute : topology.equals("FLAT") ? List.of(PARAMETERS) : List.of("bb_bw", "router_id")) {
            if (cluster.has(attribute)) {
                declared.note(cluster, attribute + " has no effect on a " + topology + " cluster, as in SimGrid");
            }
        }
        ClusterZone zone = switch (topology) {
            case "FLAT" -> flat(cluster, place);
            case "TORUS" -> torus(cluster, place);
            case "FAT_TREE" -> fatTree(cluster, place);
            default -> dragonfly(cluster, place);
        };
        declared.addZone(zone);
        NameRange names = cluster.names().first(zone.hostCount());
        declared.addHosts(
                new HostGroup(new Point(zone, 0), names, cluster.cores(), cluster.flopsPerS(), overheads), cluster);
        if (zone instanceof FlatCluster flat) {
            declared.addRouter(flat.router(), cluster);
        }
    }

    private ClusterZone flat(Element cluster, Zone.Place place) {
        boolean pipe = cluster.choice("bb_sharing_policy", "SHARED", "FATPIPE").equals("FATPIPE");
        LinkQuality quality = optionalLink(
                cluster, "bb_bw", "bb_lat", pipe ? LinkQuality.Sharing.FATPIPE : LinkQuality.Sharing.SHARED);
        LinkGroup backbone =
                quality == null ? null : declared.addLink(place.name() + "_backbone", "backbone", quality, cluster);
        String router = cluster.has("router_id")
                ? cluster.text("router_id")
                : cluster.text("prefix", "") + place.name() + "_router" + cluster.text("suffix", "");
        ClusterZone.Parts parts = parts(cluster, cluster.names().size());
        try {
            return new FlatCluster(place, parts, router, backbone, declared.links());
        } catch (InputException e) {
            throw cluster.locate(e);
        }
    }

    private ClusterZone torus(Element cluster, Zone.Place place) {
        String example = "the sizes of the dimensions, such as 4,4,2";
        int[] sizes = numbers(cluster, sections(cluster, 1, example)[0], 0, example);
        ClusterZone.Parts parts = parts(cluster, product(sizes));
        try {
            return new TorusCluster(place, parts, sizes, declared.links());
        } catch (InputException e) {
            throw cluster.locate(e);
        }
    }

    private ClusterZone fatTree(Element cluster, Zone.Place place) {
        String example =
                "levels;children;parents;cables with a number for each level in the lists, such as 2;4,4;1,2;1,2";
        String[] sections = sections(cluster, 4, example);
        int levels = numbers(cluster, sections[0], 1, example)[0];
        FatTreeCluster.Shape shape = new FatTreeCluster.Shape(
                numbers(cluster, sections[1], levels, example),
                numbers(cluster, sections[2], levels, example),
                numbers(cluster, sections[3], levels, example));
        ClusterZone.Parts parts = parts(cluster, product(shape.children()));
        int firstPosition = fatTreeHosts;
        fatTreeHosts += parts.hosts().size();
        try {
            return new FatTreeCluster(place, parts, shape, firstPosition, declared.links());
        } catch (InputException e) {
            throw cluster.locate(e);
        }
    }

    private ClusterZone dragonfly(Element cluster, Zone.Place place) {
        String example = "groups,blue;chassis,black;routers,green;hosts, such as 3,4;4,3;5,1;2";
        String[] sections = sections(cluster, 4, example);
        int[] groups = numbers(cluster, sections[0], 2, example);
        int[] chassis = numbers(cluster, sections[1], 2, example);
        int[] routers = numbers(cluster, sections[2], 2, example);
        int hosts = numbers(cluster, sections[3], 1, example)[0];
        if (groups[0] > routers[0]) {
            throw cluster.error(
                    PARAMETERS,
                    "SimGrid's routing needs a router in each chassis for each group, but there are " + groups[0]
                            + " groups and " + routers[0] + " routers a chassis");
        }
        ClusterZone.Parts parts = parts(cluster, product(new int[] {groups[0], chassis[0], routers[0], hosts}));
        DragonflyCluster.Shape shape =
                new DragonflyCluster.Shape(groups[0], groups[1], chassis[0], chassis[1], routers[0], routers[1], hosts);
        try {
            return new DragonflyCluster(place, parts, shape, declared.links());
        } catch (InputException e) {
            throw cluster.locate(e);
        }
    }

    private ClusterZone.Parts parts(Element cluster, long hosts) {
        NameRange names = cluster.names();
        String counts = "it names " + Quantities.formatCount(names.size()) + " hosts, but the topology has "
                + Quantities.formatCount(hosts);
        if (hosts > names.size()) {
            throw cluster.error("radical", counts);
        }
        if (hosts < names.size()) {
            declared.note(cluster, "radical: " + counts + "; the rest do not exist, as in SimGrid");
        }
        String policy = cluster.choice("sharing_policy", "SPLITDUPLEX", "FULLDUPLEX", "SHARED", "FATPIPE");
        if (policy.equals("FATPIPE")) {
            declared.note(cluster, "sharing_policy: a cluster's FATPIPE cables are SHARED, as in SimGrid");
        }
        double limiterBytesPerS = cluster.bytesPerS("limiter_link", true);
        return new ClusterZone.Parts(
                names.first((int) hosts),
                LinkQuality.shared(cluster.bytesPerS("bw", false), cluster.seconds("lat")),
                policy.endsWith("DUPLEX"),
                optionalLink(cluster, "loopback_bw", "loopback_lat", LinkQuality.Sharing.LOOPBACK),
                limiterBytesPerS == 0 ? null : LinkQuality.shared(limiterBytesPerS, 0));
    }

    private static @Nullable LinkQuality optionalLink(
            Element cluster, String bandwidth, String latency, LinkQuality.Sharing sharing) {
        double bytesPerS = cluster.bytesPerS(bandwidth, true);
        double latencyS = cluster.seconds(latency);
        if (bytesPerS == 0 && latencyS > 0) {
            throw cluster.error(latency, "it makes a link that carries nothing; give " + bandwidth + " too");
        }
        return bytesPerS == 0 ? null : new LinkQuality(bytesPerS, latencyS, sharing);
    }

    private static String[] sections(Element cluster, int count, String expected) {
        String[] sections = cluster.text(PARAMETERS).split(";", -1);
        if (sections.length != count) {
            throw malformed(cluster, expected);
        }
        return sections;
    }

    /** That many positive numbers, or for 0 any count. */
    private static int[] numbers(Element cluster, String section, int count, String expected) {
        String[] fields = section.split(",", -1);
        if ((count > 0 && fields.length != count) || fields.length > MOST_LEVELS) {
            throw malformed(cluster, expected);
        }
        int[] numbers = new int[fields.length];
        try {
            for (int index = 0; index < numbers.length; index++) {
                numbers[index] = (int) Units.whole(fields[index], 1, NameRange.MOST_NAMES);
            }
        } catch (InputException e) {
            throw cluster.blame(PARAMETERS, e);
        }
        return numbers;
    }

    /** Saturates. */
    private static long product(int[] factors) {
        double product = 1;
        for (int factor : factors) {
            product *= factor;
        }
        return (long) product;
    }

    private static InputException malformed(Element cluster, String expected) {
        return cluster.error(PARAMETERS, "expected " + expected + ", but found '" + cluster.text(PARAMETERS) + "'");
    }
}
