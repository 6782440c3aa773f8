package org.rankwarp.internal.hardware.simgrid.xml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.simgrid.HostGroup;
import org.rankwarp.internal.hardware.simgrid.config.Overheads;
import org.rankwarp.internal.hardware.simgrid.zone.DeclaredZone;
import org.rankwarp.internal.hardware.simgrid.zone.DijkstraZone;
import org.rankwarp.internal.hardware.simgrid.zone.FloydZone;
import org.rankwarp.internal.hardware.simgrid.zone.FullZone;
import org.rankwarp.internal.hardware.simgrid.zone.LinkQuality;
import org.rankwarp.internal.hardware.simgrid.zone.NameRange;
import org.rankwarp.internal.hardware.simgrid.zone.Point;
import org.rankwarp.internal.hardware.simgrid.zone.StarZone;
import org.rankwarp.internal.hardware.simgrid.zone.UnroutedZone;
import org.rankwarp.internal.hardware.simgrid.zone.Zone;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** Reads zones with their hosts, routers and links. */
final class ZoneReader {
    private static final int MOST_DEPTH = 64;
    private static final int MOST_CABINET_HOSTS = 1 << 20;

    private final Elements elements;
    private final Declarations declared;
    private final ClusterReader clusters;
    private final RouteReader routes;

    ZoneReader(Elements elements, Declarations declared) {
        this.elements = elements;
        this.declared = declared;
        this.clusters = new ClusterReader(declared);
        this.routes = new RouteReader(elements, declared);
    }

    /** Reads a child that must be a {@code <prop>}. */
    static void readProperty(Element child, Element parent, Elements elements) {
        if (!child.name().equals("prop")) {
            throw Elements.unexpected(child, parent, "prop");
        }
        child.requireKnown("id", "value");
        elements.end(child);
    }

    void readZoneOrCluster(Element element, @Nullable DeclaredZone parent) {
        if (element.name().equals("cluster")) {
            clusters.read(element, parent, readProperties(element));
            return;
        }
        element.requireKnown("id", "routing");
        DeclaredZone zone = newZone(element, declared.place(element, parent));
        if (zone.depth() > MOST_DEPTH) {
            throw element.error("zones may be nested at most " + MOST_DEPTH + " deep");
        }
        declared.addZone(zone);
        List<Element> hostLinks = new ArrayList<>();
        for (Element child = elements.nextChild(); child != null; child = elements.nextChild()) {
            switch (child.name()) {
                case "prop" -> readProperty(child, element, elements);
                case "zone", "as", "cluster" -> readZoneOrCluster(child, zone);
                case "host" -> readHost(child, zone);
                case "router" -> readRouter(child, zone);
                case "link" -> readLink(child);
                case "backbone" -> readBackbone(child, star(zone, child));
                case "cabinet" -> readCabinet(child, star(zone, child));
                case "host_link" -> {
                    hostLinks.add(child);
                    elements.end(child);
                }
                case "route", "zoneroute", "asroute" -> routes.readRoute(child, zone);
                case "bypassroute", "bypasszoneroute", "bypassasroute" -> routes.readBypass(child, zone);
                default ->
                    throw Elements.unexpected(
                            child,
                            element,
                            "zone",
                            "cluster",
                            "host",
                            "router",
                            "link",
                            "route",
                            "zoneRoute",
                            "bypassRoute",
                            "bypassZoneRoute",
                            "backbone",
                            "cabinet",
                            "host_link",
                            "prop");
            }
        }
        // These may name links that are declared after them.
        for (Element hostLink : hostLinks) {
            readHostLink(hostLink, star(zone, hostLink));
        }
        try {
            zone.seal(declared.loopback());
        } catch (InputException e) {
            throw element.locate(e);
        }
    }

    private static DeclaredZone newZone(Element element, Zone.Place place) {
        String routing = element.text("routing").strip();
        if (routing.equalsIgnoreCase("Vivaldi") || routing.equalsIgnoreCase("Wifi")) {
            throw element.error("routing", routing + " routing is not supported");
        }
        return switch (element.choice("routing", "Full", "Floyd", "Dijkstra", "DijkstraCache", "Cluster", "None")) {
            case "Full" -> new FullZone(place);
            case "Floyd" -> new FloydZone(place);
            case "Cluster" -> new StarZone(place);
            case "None" -> new UnroutedZone(place);
            default -> new DijkstraZone(place);
        };
    }

    private static StarZone star(DeclaredZone zone, Element element) {
        if (zone instanceof StarZone star) {
            return star;
        }
        throw element.error("this element belongs in a zone with routing=\"Cluster\", but that of '"
                + zone.place().name() + "' is " + zone.routing());
    }

    private void readHost(Element host, DeclaredZone zone) {
        host.requireKnown("id", "speed", "core", "pstate", "coordinates");
        Point point = declared.addPoint(zone, host.text("id"), DeclaredZone.Kind.HOST, host);
        declared.addHosts(new HostGroup(point, null, host.cores(), host.flopsPerS(), readProperties(host)), host);
    }

    private void readRouter(Element router, DeclaredZone zone) {
        router.requireKnown("id", "coordinates");
        declared.addRouter(declared.addPoint(zone, router.text("id"), DeclaredZone.Kind.ROUTER, router), router);
        elements.end(router);
    }

    private void readLink(Element link) {
        link.requireKnown("id", "bandwidth", "latency", "sharing_policy");
        if (link.text("sharing_policy", "").equalsIgnoreCase("WIFI")) {
            throw link.error("sharing_policy", "WIFI links are not supported");
        }
        String policy = link.choice("sharing_policy", "SHARED", "SPLITDUPLEX", "FULLDUPLEX", "FATPIPE");
        LinkQuality quality = new LinkQuality(
                link.bytesPerS("bandwidth", false),
                link.seconds("latency"),
                policy.equals("FATPIPE") ? LinkQuality.Sharing.FATPIPE : LinkQuality.Sharing.SHARED);
        if (policy.endsWith("DUPLEX")) {
            declared.addDuplexLink(link.text("id"), quality, link);
        } else {
            declared.addLink(link.text("id"), "link", quality, link);
        }
        readProperties(link);
    }

    private void readBackbone(Element backbone, StarZone zone) {
        backbone.requireKnown("id", "bandwidth", "latency");
        LinkQuality quality = LinkQuality.shared(backbone.bytesPerS("bandwidth", false), backbone.seconds("latency"));
        if (!zone.setBackbone(declared.addLink(backbone.text("id"), "backbone", quality, backbone))) {
            throw backbone.error("zone '" + zone.place().name() + "' has a backbone already");
        }
        elements.end(backbone);
    }

    private void readCabinet(Element cabinet, StarZone zone) {
        cabinet.requireKnown("id", "prefix", "suffix", "radical", "speed", "bw", "lat");
        NameRange names = cabinet.names();
        if (names.size() > MOST_CABINET_HOSTS) {
            throw cabinet.error(
                    "radical",
                    "expected at most " + Quantities.formatCount(MOST_CABINET_HOSTS) + " hosts; use <cluster>");
        }
        double flopsPerS = cabinet.flopsPerS();
        LinkQuality quality = LinkQuality.shared(cabinet.bytesPerS("bw", false), cabinet.seconds("lat"));
        for (int index = 0; index < names.size(); index++) {
            String name = names.name(index);
            Point host = declared.addPoint(zone, name, DeclaredZone.Kind.HOST, cabinet);
            declared.addHosts(new HostGroup(host, null, 1, flopsPerS, declared.overheads()), cabinet);
            zone.setHostLinks(
                    host.member(),
                    declared.addLink("link_" + name + "_UP", "endpoint", quality, cabinet),
                    declared.addLink("link_" + name + "_DOWN", "endpoint", quality, cabinet));
        }
        elements.end(cabinet);
    }

    private void readHostLink(Element hostLink, StarZone zone) {
        hostLink.requireKnown("id", "up", "down");
        int member = routes.member(hostLink, "id", zone);
        if (!zone.isHost(member)) {
            throw hostLink.error("id", "expected a host, but found a router");
        }
        if (!zone.setHostLinks(member, declared.link(hostLink, "up"), declared.link(hostLink, "down"))) {
            throw hostLink.error("this host has its links already");
        }
    }

    /** Reads an element's children, and returns the overheads that they give a host. Disks play no part in MPI. */
    private Overheads readProperties(Element owner) {
        Overheads overheads = declared.overheads();
        Set<String> seen = new HashSet<>();
        for (Element child = elements.nextChild(); child != null; child = elements.nextChild()) {
            if (child.name().equals("disk") && owner.name().equals("host")) {
                readProperties(child);
                continue;
            }
            readProperty(child, owner, elements);
            String name = child.text("id");
            String value = child.text("value");
            try {
                overheads = seen.add(name) ? overheads.withProperty(name, value) : overheads;
            } catch (InputException e) {
                throw child.blame("value", e);
            }
        }
        return overheads;
    }
}
