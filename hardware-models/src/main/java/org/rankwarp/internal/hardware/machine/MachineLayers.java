package org.rankwarp.internal.hardware.machine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.rankwarp.internal.hardware.machine.Provenance.Mark;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;

/** Stacks a machine's settings: the defaults, each file on the one it extends, and last the run's overrides. */
final class MachineLayers {
    private static final String[][] DEFAULTS = {
        {"node.cores", "64"},
        {"node.ranks", "1"},
        {"node.speed", "50Gflops"},
        {"node.reduction_rate", "17GB/s"},
        {"node.nics", "1"},
        {"node.inside.latency", "300ns"},
        {"node.inside.bandwidth", "40GB/s"},
        {"mpi.send_overhead", "300ns"},
        {"mpi.receive_overhead", "300ns"},
        {"mpi.gap", "10ns"},
        {"mpi.eager_limit", "16KiB"},
        {"mpi.test_delay", "1us"},
        {"mpi.iprobe_delay", "0s"}
    };
    private static final Provenance BY_DEFAULT = new Provenance(Mark.ASSUMED, "the default");
    private static final List<String> TABLES =
            List.of("node.reduction_rate", "mpi.send_overhead", "mpi.receive_overhead", "mpi.gap");

    private final Map<String, Provenance> marks = new HashMap<>();
    private Setting merged = Setting.empty();
    private String name = "";
    private String description = "";
    private boolean validated;
    private String validatedFor = "";

    private MachineLayers() {}

    static MachineLayers ofDefaults() {
        MachineLayers layers = new MachineLayers();
        for (String[] entry : DEFAULTS) {
            layers.merged = layers.merged.overriddenBy(Setting.of(entry[0], entry[1], "the defaults"));
            layers.marks.put(entry[0], BY_DEFAULT);
        }
        return layers;
    }

    /** A file's name, description and validation are its own, and never inherited. */
    void extendWith(Setting document, String defaultName) {
        override(document);
        name = document.get("name").isPresent() ? document.get("name").text() : defaultName;
        description = document.get("description").isPresent()
                ? document.get("description").text()
                : "";
        validated = document.get("validated").orElse("false").flag();
        Setting scope = document.get("validated_for");
        if (scope.isPresent() && !validated) {
            throw scope.error("this says what was validated, so it needs 'validated: true'");
        }
        validatedFor = scope.isPresent() ? scope.text() : "";
        if (document.get("provenance").isPresent()) {
            readMarks(document.get("provenance"), "", leaves(merged));
        }
    }

    void override(Setting document) {
        Setting layer = document.only(MachineFiles.OVERRIDABLE_KEYS.toArray(new String[0]));
        for (String section : List.of("node", "mpi", "topology", "scale_up", "faults")) {
            if (layer.get(section).keys().isEmpty()) {
                layer = layer.without(section);
            }
        }
        if (layer.keys().isEmpty()) {
            return;
        }
        validated = false;
        dropOutdatedShape(layer.get("topology"));
        for (String path : TABLES) {
            if (at(layer, path).isMap()) {
                // Rows of two tables must not mix, and a map replaces a scalar whole.
                merged = merged.overriddenBy(Setting.of(path, "0s", ""));
            }
        }
        merged = merged.overriddenBy(layer);
        for (Iterator<String> paths = marks.keySet().iterator(); paths.hasNext(); ) {
            String path = paths.next();
            if (at(layer, path).isPresent() || !at(merged, path).isPresent()) {
                paths.remove();
            }
        }
    }

    /** An inherited node count would grow a topology back that the user has just made smaller. */
    private void dropOutdatedShape(Setting topology) {
        Setting oldKind = merged.get("topology").get("kind");
        if (topology.get("kind").isPresent() && oldKind.isPresent()) {
            String kind = TopologyReader.kind(topology.get("kind"));
            if (!kind.equals(TopologyReader.kind(oldKind))) {
                merged = kind.equals("flat") ? merged.without("topology") : merged.without("topology", "nodes");
                marks.keySet().removeIf(path -> path.startsWith("topology."));
            }
        }
        for (String key : TopologyReader.SIZE_KEYS) {
            if (topology.get(key).isPresent() && oldKind.isPresent()) {
                merged = merged.without("nodes");
            }
        }
        keepLater(topology, "taper", "parents");
        keepLater(topology, "rails", "switches_per_node");
    }

    /** Of two ways to say one thing, the later one counts. */
    private void keepLater(Setting topology, String oneKey, String otherKey) {
        if (topology.get(oneKey).isPresent() || topology.get(otherKey).isPresent()) {
            Setting rest = merged.get("topology").without(oneKey, otherKey);
            merged = merged.without("topology").overriddenBy(rest.placedAt("topology"));
        }
    }

    private void readMarks(Setting branch, String path, Map<String, Setting> leaves) {
        if (leaves.containsKey(path)) {
            marks.put(path, readMark(branch));
            return;
        }
        if (!path.isEmpty() && (!branch.isMap() || !at(merged, path).isMap())) {
            throw branch.error("expected a mark for a value of this machine, but it has no value '" + path + "'"
                    + Suggestions.didYouMean(path, leaves.keySet()));
        }
        for (String key : branch.keys()) {
            readMarks(branch.get(key), join(path, key), leaves);
        }
    }

    private static Provenance readMark(Setting entry) {
        if (entry.isMap() && entry.keys().size() == 1) {
            for (Mark mark : Mark.values()) {
                if (entry.get(mark.label()).isPresent()) {
                    return new Provenance(mark, entry.get(mark.label()).text());
                }
            }
            entry.requireKnownKeys("sourced", "derived", "fitted", "assumed");
        }
        throw entry.error("expected one of sourced, derived, fitted or assumed with its source,"
                + " such as {assumed: like its sister machine}");
    }

    String name() {
        return name;
    }

    String description() {
        return description;
    }

    String validatedFor() {
        return validated ? validatedFor : "";
    }

    boolean validated() {
        return validated;
    }

    /** All values, in the order of {@link MachineFiles#OVERRIDABLE_KEYS}. */
    Setting settings() {
        Setting ordered = Setting.empty();
        for (String key : MachineFiles.OVERRIDABLE_KEYS) {
            ordered = ordered.overriddenBy(merged.only(key));
        }
        return ordered;
    }

    List<MachineValue> values() {
        List<MachineValue> values = new ArrayList<>();
        for (Map.Entry<String, Setting> leaf : leaves(settings()).entrySet()) {
            values.add(new MachineValue(leaf.getKey(), text(leaf.getValue()), marks.get(leaf.getKey())));
        }
        return List.copyOf(values);
    }

    private static Map<String, Setting> leaves(Setting root) {
        Map<String, Setting> leaves = new LinkedHashMap<>();
        collectLeaves(root, "", leaves);
        return leaves;
    }

    private static void collectLeaves(Setting branch, String path, Map<String, Setting> leaves) {
        if (!branch.isMap() || TABLES.contains(path)) {
            leaves.put(path, branch);
            return;
        }
        for (String key : branch.keys()) {
            collectLeaves(branch.get(key), join(path, key), leaves);
        }
    }

    private static String text(Setting value) {
        if (!value.isMap()) {
            return value.toPlain().toString();
        }
        StringJoiner rows = new StringJoiner(", ", "{", "}");
        for (String key : value.keys()) {
            rows.add(key + ": " + text(value.get(key)));
        }
        return rows.toString();
    }

    private static Setting at(Setting root, String dottedPath) {
        Setting found = root;
        for (String key : dottedPath.split("\\.", -1)) {
            found = found.get(key);
        }
        return found;
    }

    private static String join(String path, String key) {
        String plainKey = key.transform(LetterCase.LOWER).replace('-', '_');
        return path.isEmpty() ? plainKey : path + "." + plainKey;
    }
}
