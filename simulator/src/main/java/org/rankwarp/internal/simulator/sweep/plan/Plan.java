package org.rankwarp.internal.simulator.sweep.plan;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Sha256;
import org.rankwarp.internal.simulator.result.RunDescription;
import org.rankwarp.internal.simulator.result.RunEstimate;
import org.rankwarp.internal.simulator.result.Version;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;
import org.rankwarp.internal.simulator.sweep.store.Amount;
import org.rankwarp.internal.simulator.sweep.store.Column;
import org.rankwarp.internal.simulator.sweep.store.Json;
import org.rankwarp.internal.simulator.sweep.store.StoredSweep;
import org.rankwarp.internal.simulator.sweep.store.SweepFolder;

/** All points of a sweep, each of them validated as {@code check} would. */
public final class Plan {
    private static final int ERRORS_SHOWN = 5;
    private static final int KEY_BYTES = 10;
    private static final String THREADS = "threads";
    private static final String MACHINE = "machine";
    private static final Pattern SPELT_COUNT = Pattern.compile("\\d+(\\^\\d+|(_\\d+)+|(,\\d{3})+|[eE]\\d+)");

    private final SweepFile file;
    private final Grid grid;
    private final String version = Version.current();
    private final List<StoredSweep.Row> rows = new ArrayList<>();
    private final Map<String, Point> pointByKey = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<Object, LoadedMachine> machineBySettings = new HashMap<>();

    public Plan(SweepFile file) {
        this.file = file;
        grid = file.grid();
        Map<String, List<String>> labelsByError = new LinkedHashMap<>();
        for (int index = 0; index < grid.size(); index++) {
            Map<String, Setting> values = grid.valuesAt(index);
            try {
                add(values);
            } catch (InputException e) {
                labelsByError
                        .computeIfAbsent(String.valueOf(e.getMessage()), _ -> new ArrayList<>())
                        .add(labelOf(values));
            }
        }
        if (!labelsByError.isEmpty()) {
            throw invalid(labelsByError);
        }
    }

    public SweepFile file() {
        return file;
    }

    /** Rows that come to the same run share one point. */
    public List<Point> points() {
        return List.copyOf(pointByKey.values());
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public StoredSweep storedIn(SweepFolder folder) {
        AssumedBand band = grid.band();
        return new StoredSweep(
                folder, file.title(), file.whole().toPlain(), band == null ? "" : band.text(), grid.columns(), rows);
    }

    /** Also adds the formulas' results to the values. */
    private void add(Map<String, Setting> values) {
        Formulas formulas = new Formulas(grid.formulas(), values, file.run().tree());
        grid.formulas().forEach((name, formula) -> values.put(name, formulas.evaluate(name, formula)));
        RunSettings settings = settingsOf(values);
        Setting threads = settings.tree().get(THREADS);
        RunEstimate estimate = PreparedRun.of(threads.isPresent() ? settings : settings.withText(THREADS, "1", ""))
                .estimate();
        RunDescription run = estimate.description();
        Object resolved = (threads.isPresent() ? run.settings() : run.settings().without(THREADS)).toPlain();
        Map<String, String> inputs = run.inputs().hashes();
        // A preset is no input file, but whoever builds rankwarp can edit it.
        LoadedMachine machine = machineOf(settings.tree());
        Object hardware = machine == null ? "" : machine.settings().toPlain();
        String key = keyOf(List.of(version, resolved, inputs, hardware));
        int threadCount =
                threads.isPresent() ? estimate.threads() : estimate.engine().equals("sequential") ? 1 : 0;
        pointByKey.putIfAbsent(
                key,
                new Point(
                        key,
                        labelOf(values),
                        resolved,
                        inputs,
                        threadCount,
                        run.isProgram(),
                        estimate.memoryBytes(),
                        estimate.wallS()));
        rows.add(new StoredSweep.Row(
                key, values.values().stream().map(Plan::textOf).toList()));
        warnings.addAll(run.warnings());
    }

    private RunSettings settingsOf(Map<String, Setting> values) {
        RunSettings swept = RunSettings.empty();
        for (Map.Entry<String, Setting> value : values.entrySet()) {
            if (!value.getKey().equals(Column.ASSUMED)) {
                swept = swept.merged(value.getValue().placedAt(value.getKey()));
            }
        }
        RunSettings settings = file.run().overriddenBy(swept);
        AssumedBand band = grid.band();
        Setting side = values.get(Column.ASSUMED);
        return band == null || side == null
                ? settings
                : settings.merged(band.overrides(machineOf(settings.tree()), side.text()));
    }

    private @Nullable LoadedMachine machineOf(Setting run) {
        if (!run.get(MACHINE).isPresent()) {
            return null;
        }
        List<Object> identity = List.of(
                run.only(MACHINE, MachineFiles.CFG).toPlain(),
                run.only(MachineFiles.OVERRIDABLE_KEYS.toArray(new String[0])).toPlain());
        // Neighbouring points often share a machine, and a platform can be large.
        if (machineBySettings.size() > 16) {
            machineBySettings.clear();
        }
        return machineBySettings.computeIfAbsent(identity, _ -> MachineFiles.load(run.get(MACHINE), run));
    }

    private InputException invalid(Map<String, List<String>> labelsByError) {
        StringJoiner message = new StringJoiner("\n");
        labelsByError.entrySet().stream().limit(ERRORS_SHOWN).forEach(error -> {
            int more = error.getValue().size() - 1;
            message.add(error.getKey());
            message.add(
                    "  at the point " + error.getValue().getFirst() + (more > 0 ? ", and at " + more + " more" : ""));
        });
        return new InputException(message.add(
                        "Invalid points: " + (grid.size() - rows.size()) + " of " + grid.size() + ". Nothing was run.")
                .toString());
    }

    private static String labelOf(Map<String, Setting> values) {
        StringJoiner label = new StringJoiner(" ");
        values.forEach((name, value) -> label.add(name + "=" + textOf(value)));
        return label.toString();
    }

    /** As it was written, but 2^20 in digits, which whatever reads the table can take for a number. */
    private static String textOf(Setting value) {
        if (!(value.toPlain() instanceof String text)) {
            return flowOf(value.toPlain());
        }
        Amount count = SPELT_COUNT.matcher(text).matches() ? Amount.parse(text) : null;
        return count == null ? text : count.text();
    }

    private static String flowOf(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(Plan::flowOf).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + flowOf(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    private static String keyOf(Object identity) {
        byte[] text = Json.text(sorted(identity)).getBytes(StandardCharsets.US_ASCII);
        return Sha256.hex(text).substring(0, 2 * KEY_BYTES);
    }

    /** The order in which settings were written means nothing. */
    private static Object sorted(Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> sorted = new TreeMap<>();
            map.forEach((key, item) -> sorted.put(key.toString(), sorted(item)));
            return sorted;
        }
        return value instanceof List<?> list ? list.stream().map(Plan::sorted).toList() : value;
    }
}
