package org.rankwarp.internal.hardware.simgrid.xml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.rankwarp.internal.hardware.simgrid.zone.DeclaredZone;
import org.rankwarp.internal.hardware.simgrid.zone.Edge;
import org.rankwarp.internal.hardware.simgrid.zone.FullZone;
import org.rankwarp.internal.hardware.simgrid.zone.LinkGroup;
import org.rankwarp.internal.hardware.simgrid.zone.Point;
import org.rankwarp.internal.hardware.simgrid.zone.StarZone;
import org.rankwarp.internal.hardware.simgrid.zone.UnroutedZone;
import org.rankwarp.internal.hardware.simgrid.zone.Zone;
import org.rankwarp.internal.input.InputException;

/** Reads routes and bypass routes, between hosts or routers and between zones. */
final class RouteReader {
    private final Elements elements;
    private final Declarations declared;
    private final Set<Point> gateways = new HashSet<>();

    RouteReader(Elements elements, Declarations declared) {
        this.elements = elements;
        this.declared = declared;
    }

    void readRoute(Element route, DeclaredZone zone) {
        Point exit = null;
        Point entry = null;
        int from;
        int to;
        if (route.name().equals("route")) {
            route.requireKnown("src", "dst", "symmetrical");
            from = member(route, "src", zone);
            to = member(route, "dst", zone);
        } else {
            route.requireKnown("src", "dst", "gw_src", "gw_dst", "symmetrical");
            from = child(route, "src", zone).place().member();
            to = child(route, "dst", zone).place().member();
            exit = gateway(route, "gw_src", declared.zone(route, "src"));
            entry = gateway(route, "gw_dst", declared.zone(route, "dst"));
        }
        if (zone instanceof UnroutedZone || (zone instanceof StarZone && (from != to || exit != null))) {
            throw route.error(
                    "zone '" + zone.place().name() + "' has " + zone.routing() + " routing, which takes no routes"
                            + (zone instanceof StarZone ? " but those from a host to itself" : ""));
        }
        boolean symmetrical = route.choice("symmetrical", "YES", "NO").equals("YES") && from != to;
        List<Declarations.Cable> cables = readCables(route);
        if (!zone.addEdge(new Edge(from, to, links(cables, false), exit, entry))) {
            throw duplicate(route, "src", "dst");
        }
        if (symmetrical && !zone.addEdge(new Edge(to, from, links(cables, true), entry, exit))) {
            throw duplicate(route, "dst", "src");
        }
    }

    void readBypass(Element route, DeclaredZone zone) {
        Edge edge;
        if (route.name().equals("bypassroute")) {
            route.requireKnown("src", "dst");
            edge = new Edge(
                    member(route, "src", zone),
                    member(route, "dst", zone),
                    links(readCables(route), false),
                    null,
                    null);
        } else {
            route.requireKnown("src", "dst", "gw_src", "gw_dst");
            edge = new Edge(
                    declared.zone(route, "src").place().number(),
                    declared.zone(route, "dst").place().number(),
                    links(readCables(route), false),
                    declared.point(route, "gw_src"),
                    declared.point(route, "gw_dst"));
        }
        if (!zone.addBypass(edge)) {
            throw route.error(
                    "there is a bypass from '" + route.text("src") + "' to '" + route.text("dst") + "' already");
        }
    }

    /** The number of a host or router that must be in that zone. */
    int member(Element element, String attribute, Zone zone) {
        Point point = declared.point(element, attribute);
        if (!point.zone().equals(zone)) {
            throw element.error(
                    attribute,
                    "'" + point.name() + "' is in zone '" + point.zone().place().name() + "', not in '"
                            + zone.place().name() + "'");
        }
        return point.member();
    }

    private Zone child(Element route, String attribute, Zone zone) {
        Zone child = declared.zone(route, attribute);
        if (!zone.equals(child.place().parent())) {
            throw route.error(
                    attribute,
                    "zone '" + child.place().name() + "' is not directly in '"
                            + zone.place().name() + "'");
        }
        return child;
    }

    private Point gateway(Element route, String attribute, Zone zone) {
        Point gateway = declared.point(route, attribute);
        if (!gateway.zone().isWithin(zone)) {
            throw route.error(
                    attribute,
                    "'" + gateway.name() + "' is in zone '"
                            + gateway.zone().place().name() + "', which is not part of '"
                            + zone.place().name() + "'");
        }
        if (gateways.add(gateway) && gateway.zone() instanceof FullZone full) {
            Optional<String> host = full.hostCutOffFrom(gateway.member());
            if (host.isPresent()) {
                declared.note(
                        route,
                        attribute + ": zone '" + full.place().name() + "' lacks a route between '" + host.get()
                                + "' and '" + gateway.name() + "'; as in SimGrid, that stretch costs nothing");
            }
        }
        return gateway;
    }

    private List<Declarations.Cable> readCables(Element route) {
        List<Declarations.Cable> cables = new ArrayList<>();
        for (Element child = elements.nextChild(); child != null; child = elements.nextChild()) {
            if (!child.name().equals("link_ctn")) {
                throw Elements.unexpected(child, route, "link_ctn");
            }
            child.requireKnown("id", "direction");
            cables.add(declared.cable(child));
            elements.end(child);
        }
        if (cables.isEmpty()) {
            throw route.error("expected at least one <link_ctn>");
        }
        return cables;
    }

    private static LinkGroup[] links(List<Declarations.Cable> cables, boolean backwards) {
        LinkGroup[] links = new LinkGroup[cables.size()];
        for (int index = 0; index < links.length; index++) {
            links[index] = backwards
                    ? cables.get(links.length - 1 - index).backward()
                    : cables.get(index).forward();
        }
        return links;
    }

    private static InputException duplicate(Element route, String from, String to) {
        return route.error("there is a route from '" + route.text(from) + "' to '" + route.text(to)
                + "' already; a route also declares its reverse, unless it says symmetrical=\"NO\"");
    }
}
