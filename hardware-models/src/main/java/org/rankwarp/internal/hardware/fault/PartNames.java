package org.rankwarp.internal.hardware.fault;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.topology.DragonflyWiring;
import org.rankwarp.internal.hardware.topology.ScaleUp;
import org.rankwarp.internal.hardware.topology.Wiring;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;

/** Finds the parts of a machine by the names that results give to links and trunks, and by a few more. */
public final class PartNames {
    /** How the parts are numbered. A cable between switches has the lower of its two links' numbers. */
    public enum Kind {
        CABLE,
        ENDPOINT_CABLE,
        SCALE_UP_CABLE,
        SWITCH,
        NODE
    }

    /** Parts of one kind. */
    public record Parts(Kind kind, BitSet numbers) {}

    private static final String ENDPOINT = "endpoint";
    private static final Pattern NODES = Pattern.compile("nodes? (\\d{1,9})(?: ?(?:to|-) ?(\\d{1,9}))?");
    private static final Pattern NIC = Pattern.compile("(?:nic (\\d{1,9}) of )?node (\\d{1,9})");
    private static final Pattern ALL_LINKS = Pattern.compile("all (\\S+) links(?: of (.+))?");
    private static final Pattern BETWEEN = Pattern.compile("(\\S+) link(s| \\d{1,9})? from (.+) to (.+)");
    private static final Pattern TRANSIT =
            Pattern.compile("local links from each switch to those about (\\d{1,9}) further on");
    private static final Pattern AT = Pattern.compile("(\\S+) links? (out of|into|up from|down to|of) (.+)");

    private final Wiring wiring;
    private final SwitchNames switches;
    private final int nodes;
    private final int nics;
    private final @Nullable ScaleUp scaleUp;
    private final IntFunction<String> linkNames;

    /** {@code linkNames} goes by the wiring's numbers. */
    public PartNames(Wiring wiring, int nodes, int nics, @Nullable ScaleUp scaleUp, IntFunction<String> linkNames) {
        this.wiring = wiring;
        this.switches = new SwitchNames(wiring);
        this.nodes = nodes;
        this.nics = nics;
        this.scaleUp = scaleUp;
        this.linkNames = linkNames;
    }

    /** At least one part. Letter case and spacing do not matter. */
    public Parts find(Setting written) {
        String name = written.text()
                .transform(LetterCase.LOWER)
                .replaceAll("[\\s\\h]+", " ")
                .strip()
                .replaceAll(" ?([(,)]) ?(?=[\\d)])", "$1")
                .replace("router(", "router (");
        try {
            Parts parts = find(name);
            if (parts.numbers().isEmpty()) {
                throw new InputException("this machine has none");
            }
            return parts;
        } catch (InputException e) {
            throw written.error("cannot find '" + written.text() + "': " + e.getMessage());
        }
    }

    private Parts find(String name) {
        Matcher range = NODES.matcher(name);
        if (name.equals("all nodes")) {
            return new Parts(Kind.NODE, range(0, nodes));
        }
        if (range.matches()) {
            int first = node(range.group(1));
            int last = range.group(2) == null ? first : node(range.group(2));
            return new Parts(Kind.NODE, range(first, Math.max(first, last + 1)));
        }
        Matcher all = ALL_LINKS.matcher(name);
        if (all.matches()) {
            return linksAt(tier(all.group(1)), all.group(2), false);
        }
        Matcher transit = TRANSIT.matcher(name);
        if (transit.matches() && wiring instanceof DragonflyWiring dragonfly) {
            int distance = Integer.parseInt(transit.group(1));
            BitSet everywhere = range(0, wiring.switchCount());
            return cables(Arrays.stream(linksBetween("local", everywhere, everywhere))
                    .filter(link -> dragonfly.leadsAbout(link, distance))
                    .toArray());
        }
        Matcher between = BETWEEN.matcher(name);
        if (between.matches()) {
            return between(name, tier(between.group(1)), between.group(2), between.group(3), between.group(4));
        }
        Matcher at = AT.matcher(name);
        if (at.matches()) {
            return linksAt(tier(at.group(1)), at.group(3), !at.group(2).equals("of"));
        }
        if (name.contains("link") || name.contains("cable")) {
            String tier = wiring.tiers().isEmpty() ? ENDPOINT : wiring.tiers().getLast();
            throw new InputException("expected links named as a result's busiest links are, or as in 'all " + tier
                    + " links' or 'endpoint links of node 0'");
        }
        return new Parts(Kind.SWITCH, switches.place(name));
    }

    private String tier(String word) {
        List<String> tiers = new ArrayList<>(List.of(ENDPOINT));
        tiers.addAll(wiring.tiers());
        if (scaleUp != null) {
            tiers.add(ScaleUp.TIER);
        }
        if (!tiers.contains(word)) {
            throw new InputException("this machine has no " + word + " links" + Suggestions.didYouMean(word, tiers)
                    + "; its tiers are " + String.join(", ", tiers));
        }
        return word;
    }

    private Parts linksAt(String tier, @Nullable String place, boolean leaving) {
        if (!wiring.tiers().contains(tier)) {
            return new Parts(nicKind(tier), place == null ? range(0, nodes * nics) : endpointsAt(tier, place));
        }
        BitSet near = place == null ? range(0, wiring.switchCount()) : switches.place(place);
        BitSet far = range(0, wiring.switchCount());
        if (leaving) {
            far.andNot(near);
        }
        return cables(linksBetween(tier, near, far));
    }

    private Parts between(String name, String tier, @Nullable String lane, String from, String to) {
        if (!wiring.tiers().contains(tier)) {
            BitSet endpoints = endpointsAt(tier, from);
            endpoints.and(endpointsAt(tier, to));
            if (endpoints.cardinality() > 1 && !"s".equals(lane)) {
                throw new InputException(
                        "that fits " + endpoints.cardinality() + " cables; name a NIC, or say 'links'");
            }
            return new Parts(nicKind(tier), endpoints);
        }
        BitSet near = switches.place(from);
        int[] links = linksBetween(tier, near, switches.place(to));
        if (lane != null && !lane.equals("s")) {
            int wanted = Integer.parseInt(lane.strip());
            links = Arrays.stream(links)
                    .filter(link -> wiring.lane(link) == wanted)
                    .toArray();
        }
        if (links.length == 0) {
            List<String> others = Arrays.stream(linksBetween(tier, near, range(0, wiring.switchCount())))
                    .limit(1 << 10)
                    .mapToObj(linkNames)
                    .toList();
            throw new InputException("there is no such cable" + Suggestions.didYouMean(name, others));
        }
        if (links.length > 1 && !"s".equals(lane)) {
            throw new InputException("that fits " + links.length + " cables; name one, such as '"
                    + linkNames.apply(links[0]) + "', or say 'links' for all");
        }
        return cables(links);
    }

    private int[] linksBetween(String tier, BitSet near, BitSet far) {
        return near.stream()
                .flatMap(at -> IntStream.range(0, wiring.portCount(at)).map(port -> wiring.linkOut(at, port)))
                .filter(link -> link != Wiring.NONE && wiring.tier(link).equals(tier) && far.get(wiring.end(link)))
                .toArray();
    }

    private Parts cables(int[] links) {
        BitSet cables = new BitSet();
        for (int link : links) {
            cables.set(Math.min(link, wiring.reverse(link)));
        }
        return new Parts(Kind.CABLE, cables);
    }

    /** The endpoints whose cable of that tier ends at a NIC, a node, a switch or a domain. */
    private BitSet endpointsAt(String tier, String place) {
        Matcher nic = NIC.matcher(place);
        if (nic.matches()) {
            int first = node(nic.group(2)) * nics;
            if (nic.group(1) == null) {
                return range(first, first + nics);
            }
            int index = Integer.parseInt(nic.group(1));
            if (index >= nics) {
                throw new InputException("a node's NICs are numbered from 0 to " + (nics - 1));
            }
            return range(first + index, first + index + 1);
        }
        if (scaleUp != null && tier.equals(ScaleUp.TIER)) {
            int size = scaleUp.nodesPerDomain();
            long first = place.matches("domain \\d{1,9}") ? Long.parseLong(place.substring(7)) * size : nodes;
            if (first >= nodes) {
                throw new InputException(
                        "expected a NIC, a node, or one of 'domain 0' to 'domain " + (nodes - 1) / size + "'");
            }
            return range((int) first * nics, (int) Math.min(nodes, first + size) * nics);
        }
        BitSet attached = switches.place(place);
        BitSet endpoints = new BitSet();
        for (int endpoint = 0; endpoint < nodes * nics; endpoint++) {
            if (attached.get(wiring.switchOf(endpoint))) {
                endpoints.set(endpoint);
            }
        }
        return endpoints;
    }

    private static Kind nicKind(String tier) {
        return tier.equals(ENDPOINT) ? Kind.ENDPOINT_CABLE : Kind.SCALE_UP_CABLE;
    }

    private int node(String digits) {
        int node = Integer.parseInt(digits);
        if (node >= nodes) {
            throw new InputException("this machine's nodes are numbered from 0 to " + (nodes - 1));
        }
        return node;
    }

    static BitSet range(int first, int limit) {
        BitSet numbers = new BitSet();
        numbers.set(first, limit);
        return numbers;
    }
}
