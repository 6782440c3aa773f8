package org.rankwarp.internal.simulator.sweep.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.sweep.store.Column;

/** What stands under {@code sweep}: the axes whose product the points are, and the formulas that follow them. */
final class Grid {
    static final int MOST_POINTS = 100_000;

    private static final String TOGETHER = "together";
    private static final String REPEATS = "repeats";
    private static final String SEED = "seed";

    private final List<Axis> axes = new ArrayList<>();
    private final Map<String, Setting> formulas = new LinkedHashMap<>();
    private final Map<String, Setting> placeByName = new HashMap<>();
    private final @Nullable AssumedBand band;
    private final int size;

    Grid(Setting sweep, Setting run) {
        if (!sweep.isMap() || sweep.keys().isEmpty()) {
            throw sweep.error("expected the settings to vary, as in 'sweep: {ranks: [1024, 4096]}'");
        }
        band = sweep.get(Column.ASSUMED).isPresent() ? new AssumedBand(sweep.get(Column.ASSUMED)) : null;
        for (String key : sweep.keys()) {
            Setting entry = sweep.get(key);
            switch (fold(key)) {
                case TOGETHER -> (entry.isList() ? entry.items() : List.of(entry)).forEach(this::addGroup);
                case REPEATS -> axes.add(Axis.of(claim(SEED, entry), seeds(entry, run)));
                case Column.ASSUMED ->
                    axes.add(Axis.of(
                            Column.ASSUMED,
                            Stream.of(Column.NOMINAL, Column.FASTER, Column.SLOWER)
                                    .map(entry::withText)
                                    .toList()));
                default -> leaves(key, entry).forEach(this::addSingle);
            }
        }
        long product = 1;
        for (Axis axis : axes) {
            product *= axis.length();
            if (product > MOST_POINTS) {
                throw tooMany(sweep);
            }
        }
        size = (int) product;
    }

    static InputException tooMany(Setting place) {
        return place.error("a sweep may have at most " + Quantities.formatCount(MOST_POINTS) + " points");
    }

    /** Equal for all spellings of a dotted name. LogGOPS tells o from O, and g from G. */
    static String fold(String name) {
        String folded = name.transform(LetterCase.LOWER).replace('-', '_');
        boolean keepsCase = folded.startsWith("loggops.") && (name.endsWith(".O") || name.endsWith(".G"));
        return keepsCase ? "loggops" + name.substring(name.lastIndexOf('.')) : folded;
    }

    /** The node of a dotted name, perhaps absent. */
    static Setting at(Setting root, String name) {
        Setting node = root;
        for (String key : name.split("\\.", -1)) {
            node = node.get(key);
        }
        return node;
    }

    int size() {
        return size;
    }

    @Nullable
    AssumedBand band() {
        return band;
    }

    /** The axes' settings, and then the formulas. */
    List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            List<String> names = axes.get(axis).names();
            for (String name : names) {
                Column.Role role = name.equals(SEED) && names.size() == 1 ? Column.Role.REPEAT : Column.Role.SWEPT;
                columns.add(new Column(name, name.equals(Column.ASSUMED) ? Column.Role.BAND : role, axis));
            }
        }
        formulas.keySet().forEach(name -> columns.add(new Column(name, Column.Role.FORMULA, -1)));
        return columns;
    }

    /** The values that a point takes from the axes, in the order of the columns. */
    Map<String, Setting> valuesAt(int point) {
        Map<String, Setting> values = new LinkedHashMap<>();
        int stride = size;
        for (Axis axis : axes) {
            stride /= axis.length();
            for (int i = 0; i < axis.names().size(); i++) {
                values.put(axis.names().get(i), axis.values().get(i).get(point / stride % axis.length()));
            }
        }
        return values;
    }

    Map<String, Setting> formulas() {
        return formulas;
    }

    private void addSingle(String name, Setting entry) {
        if (entry.isList() || entry.isMap()) {
            axes.add(Axis.of(claim(name, entry), valuesOf(entry)));
        } else {
            formulas.put(claim(name, entry), entry);
        }
    }

    private void addGroup(Setting group) {
        Map<String, Setting> members = new LinkedHashMap<>();
        group.keys().forEach(key -> members.putAll(leaves(key, group.get(key))));
        if (members.isEmpty()) {
            throw group.error("expected lists of one length, as in {ranks: [8, 64], workload.size: [8KiB, 1KiB]}");
        }
        List<String> names = new ArrayList<>();
        List<List<Setting>> values = new ArrayList<>();
        members.forEach((name, entry) -> {
            names.add(claim(name, entry));
            values.add(valuesOf(entry));
            if (values.getLast().size() != values.getFirst().size()) {
                throw entry.error("expected " + values.getFirst().size() + " values, as many as " + names.getFirst()
                        + " has, but found " + values.getLast().size());
            }
        });
        axes.add(new Axis(names, values));
    }

    /** Returns the name of the setting's column. */
    private String claim(String name, Setting entry) {
        String folded = fold(name);
        SweepFile.requireSweepable(folded.split("\\.", 2)[0], entry);
        Setting earlier = placeByName.putIfAbsent(folded, entry);
        if (earlier != null) {
            throw entry.error("'" + folded + "' is swept twice; the first is at " + earlier.origin());
        }
        // The names of SimGrid's options have hyphens.
        return folded.startsWith("cfg.") ? name : folded;
    }

    private static List<Setting> valuesOf(Setting entry) {
        List<Setting> values = entry.isMap() && !entry.keys().isEmpty() ? Range.values(entry) : entry.items();
        if (values.isEmpty()) {
            throw entry.error("expected at least one value");
        }
        return values;
    }

    private static List<Setting> seeds(Setting repeats, Setting run) {
        long count = repeats.count(1, MOST_POINTS);
        long first = run.get(SEED).orElse("1").count(0, Long.MAX_VALUE - count);
        return IntStream.range(0, (int) count)
                .mapToObj(i -> repeats.withText(Long.toString(first + i)))
                .toList();
    }

    private static Map<String, Setting> leaves(String name, Setting entry) {
        if (!entry.isMap() || entry.keys().isEmpty() || Range.isRange(entry)) {
            return Map.of(name, entry);
        }
        Map<String, Setting> leaves = new LinkedHashMap<>();
        entry.keys().forEach(key -> leaves.putAll(leaves(name + "." + key, entry.get(key))));
        return leaves;
    }
}
