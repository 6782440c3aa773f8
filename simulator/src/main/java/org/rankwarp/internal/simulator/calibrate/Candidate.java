package org.rankwarp.internal.simulator.calibrate;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** Values to try in place of the machine's. A family that has none keeps the machine's. Never changed once made. */
record Candidate(NavigableMap<Parameter, Double> values, long eagerLimitBytes) {
    static final String EAGER_LIMIT = "mpi.eager_limit";

    /** The value in force at that size. */
    double valueAt(Parameter place) {
        return Objects.requireNonNull(values.floorEntry(place)).getValue();
    }

    Candidate with(Parameter parameter, double value) {
        NavigableMap<Parameter, Double> changed = new TreeMap<>(values);
        changed.put(parameter, value);
        return new Candidate(changed, eagerLimitBytes);
    }

    Candidate withEagerLimit(long bytes) {
        return new Candidate(values, bytes);
    }

    Candidate only(Predicate<Parameter> kept) {
        NavigableMap<Parameter, Double> rest = new TreeMap<>(values);
        rest.keySet().removeIf(kept.negate());
        return new Candidate(rest, eagerLimitBytes);
    }

    /** With more of a family's cost at that size and all above. */
    Candidate raised(Parameter from, double amount) {
        Candidate raised = with(from, valueAt(from));
        raised.values
                .tailMap(from, true)
                .replaceAll((key, value) -> key.family() == from.family() ? value + amount : value);
        return raised;
    }

    /** The simplest candidate that treats messages of these sizes alike, so that equal runs are simulated once. */
    Candidate within(long leastBytes, long mostBytes) {
        NavigableMap<Parameter, Double> rest = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.fromBytes() <= mostBytes) {
                rest.put(key.fromBytes() <= leastBytes ? new Parameter(key.family(), 0) : key, value);
            }
        });
        return new Candidate(
                rest, eagerLimitBytes < leastBytes ? leastBytes - 1 : Math.min(eagerLimitBytes, mostBytes));
    }

    /** Likewise for a run whose messages have only these two sizes. */
    Candidate atOnly(long smallBytes, long largeBytes) {
        Candidate small = within(smallBytes, smallBytes);
        NavigableMap<Parameter, Double> rest = new TreeMap<>(small.values);
        small.values.forEach((key, value) -> {
            Parameter large = new Parameter(key.family(), largeBytes);
            if (valueAt(large) != value) {
                rest.put(large, valueAt(large));
            }
        });
        return new Candidate(rest, eagerLimitBytes >= largeBytes ? largeBytes : small.eagerLimitBytes);
    }

    /** Settings merge key by key, so a single value first clears away the rows of a table that the user gave. */
    static RunSettings replacing(RunSettings run, Map<String, String> settings, String origin) {
        RunSettings changed = run;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            changed =
                    changed.withText(setting.getKey(), "0", origin).with(setting.getKey(), setting.getValue(), origin);
        }
        return changed;
    }

    /** The families' values in YAML, by dotted path. */
    Map<String, String> settings(int digits) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (Family family : Family.values()) {
            Map<Parameter, Double> rows =
                    values.subMap(new Parameter(family, 0), new Parameter(family, Long.MAX_VALUE));
            StringJoiner text = rows.size() > 1 ? new StringJoiner(", ", "{", "}") : new StringJoiner("");
            rows.forEach((key, value) -> text.add((rows.size() > 1 ? Parameter.sizeText(key.fromBytes()) + ": " : "")
                    + family.format(value, digits)));
            if (!rows.isEmpty()) {
                family.paths().forEach(path -> settings.put(path, text.toString()));
            }
        }
        return settings;
    }
}
