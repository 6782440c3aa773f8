package org.rankwarp.internal.hardware.simgrid.xml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.simgrid.HostGroup;
import org.rankwarp.internal.hardware.simgrid.Hosts;
import org.rankwarp.internal.hardware.simgrid.Platform;
import org.rankwarp.internal.hardware.simgrid.config.Configuration;
import org.rankwarp.internal.hardware.simgrid.config.Options;
import org.rankwarp.internal.hardware.simgrid.config.Overheads;
import org.rankwarp.internal.hardware.simgrid.zone.DeclaredZone;
import org.rankwarp.internal.hardware.simgrid.zone.LinkGroup;
import org.rankwarp.internal.hardware.simgrid.zone.LinkQuality;
import org.rankwarp.internal.hardware.simgrid.zone.Links;
import org.rankwarp.internal.hardware.simgrid.zone.Point;
import org.rankwarp.internal.hardware.simgrid.zone.Zone;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;

/** All that a platform has declared so far, by name. */
final class Declarations {
    private final Configuration configuration;
    private final Hosts hosts = new Hosts();
    private final Links links = new Links();
    private final List<Zone> zones = new ArrayList<>();
    private final Map<String, Zone> zoneByName = new LinkedHashMap<>();
    private final Map<String, Point> routerByName = new LinkedHashMap<>();
    private final Map<String, LinkGroup> linkByName = new LinkedHashMap<>();
    private final Map<String, Cable> duplexByName = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final LinkGroup loopback;

    /** The links that a route and its reverse cross at one place. */
    record Cable(LinkGroup forward, LinkGroup backward) {
        Cable reversed() {
            return new Cable(/* forward= */ backward, /* backward= */ forward);
        }
    }

    Declarations(Configuration configuration) {
        this.configuration = configuration;
        this.loopback = links.addOne(
                "loopback",
                "loopback",
                new LinkQuality(
                        configuration.loopbackBytesPerS(),
                        configuration.loopbackLatencyS(),
                        LinkQuality.Sharing.LOOPBACK));
    }

    Platform platform(Path file, Options options) {
        List<String> all = new ArrayList<>(options.notes());
        all.addAll(notes);
        return new Platform(file, hosts, links, List.copyOf(zones), configuration, options.values(), List.copyOf(all));
    }

    Overheads overheads() {
        return configuration.overheads();
    }

    Links links() {
        return links;
    }

    LinkGroup loopback() {
        return loopback;
    }

    void note(Element element, String text) {
        notes.add(String.valueOf(element.error(text).getMessage()));
    }

    /** Makes room for a zone, which must be added before the next one is placed. */
    Zone.Place place(Element element, @Nullable DeclaredZone parent) {
        String name = element.text("id");
        requireNewName(name, element);
        int member = parent == null ? 0 : addMember(parent, name, DeclaredZone.Kind.ZONE, element);
        return new Zone.Place(name, zones.size(), element.origin(), parent, member);
    }

    void addZone(Zone zone) {
        zones.add(zone);
        zoneByName.put(zone.place().name(), zone);
    }

    Point addPoint(DeclaredZone zone, String name, DeclaredZone.Kind kind, Element element) {
        requireNewName(name, element);
        return new Point(zone, addMember(zone, name, kind, element));
    }

    void addRouter(Point router, Element element) {
        requireNewName(router.name(), element);
        routerByName.put(router.name(), router);
    }

    void addHosts(HostGroup group, Element element) {
        try {
            hosts.add(group);
        } catch (InputException e) {
            throw element.locate(e);
        }
    }

    LinkGroup addLink(String name, String tier, LinkQuality quality, Element element) {
        requireNewLink(name, element);
        LinkGroup link = links.addOne(name, tier, quality);
        linkByName.put(name, link);
        return link;
    }

    void addDuplexLink(String name, LinkQuality quality, Element element) {
        requireNewLink(name, element);
        duplexByName.put(
                name,
                new Cable(
                        addLink(name + "_UP", "link", quality, element),
                        addLink(name + "_DOWN", "link", quality, element)));
    }

    Zone zone(Element element, String attribute) {
        String name = element.text(attribute);
        Zone zone = zoneByName.get(name);
        if (zone == null) {
            throw unknown(element, attribute, "zone or cluster", zoneByName.keySet());
        }
        return zone;
    }

    /** A host or a router. */
    Point point(Element element, String attribute) {
        String name = element.text(attribute);
        Point point = routerByName.containsKey(name) ? routerByName.get(name) : hosts.point(name);
        if (point != null) {
            return point;
        }
        if (zoneByName.containsKey(name)) {
            throw element.error(
                    attribute,
                    "expected a host or a router, but '" + name + "' is a zone; zones are joined by"
                            + " <zoneRoute>, with a host or a router as the gateway");
        }
        List<String> names = new ArrayList<>(routerByName.keySet());
        names.addAll(hosts.someNames());
        throw unknown(element, attribute, "host or router", names);
    }

    /** A link that has one direction, or is the same in both. */
    LinkGroup link(Element element, String attribute) {
        String name = element.text(attribute);
        LinkGroup link = linkByName.get(name);
        if (link != null) {
            return link;
        }
        if (duplexByName.containsKey(name)) {
            throw element.error(
                    attribute,
                    "the link '" + name + "' is SPLITDUPLEX, so it needs a direction: "
                            + (attribute.equals("id")
                                    ? "add direction=\"UP\" or \"DOWN\""
                                    : "write " + name + "_UP or " + name + "_DOWN"));
        }
        throw unknown(element, attribute, "link", linkNames());
    }

    /** What a {@code <link_ctn>} names. */
    Cable cable(Element element) {
        String direction = element.choice("direction", "NONE", "UP", "DOWN");
        Cable duplex = direction.equals("NONE") ? null : duplexByName.get(element.text("id"));
        if (duplex == null) {
            LinkGroup link = link(element, "id");
            return new Cable(link, link);
        }
        return direction.equals("UP") ? duplex : duplex.reversed();
    }

    private List<String> linkNames() {
        List<String> names = new ArrayList<>(duplexByName.keySet());
        names.addAll(linkByName.keySet());
        return names;
    }

    private static InputException unknown(Element element, String attribute, String kind, Collection<String> names) {
        String name = element.text(attribute);
        return element.error(
                attribute,
                "no " + kind + " named '" + name + "' has been declared before this line"
                        + Suggestions.didYouMean(name, names));
    }

    private static int addMember(DeclaredZone zone, String name, DeclaredZone.Kind kind, Element element) {
        try {
            return zone.addMember(name, kind);
        } catch (InputException e) {
            throw element.locate(e);
        }
    }

    private void requireNewName(String name, Element element) {
        if (zoneByName.containsKey(name) || routerByName.containsKey(name) || hosts.point(name) != null) {
            throw element.error("there is a host, router or zone named '" + name + "' already");
        }
    }

    private void requireNewLink(String name, Element element) {
        if (linkByName.containsKey(name) || duplexByName.containsKey(name)) {
            throw element.error("there is a link named '" + name + "' already");
        }
    }
}
