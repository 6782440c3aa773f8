package org.rankwarp.internal.input;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tree behind {@link Setting}. An origin is {@code file:line} or the name of an option. */
sealed interface Value {
    int MAX_DEPTH = 64;

    String origin();

    /** Nothing was written; the origin is that of the nearest enclosing map. */
    record Absent(String origin) implements Value {}

    /** Text, with the folder that it is relative to if it names a file. */
    record Scalar(String origin, String text, @Nullable Path folder) implements Value {}

    record Sequence(String origin, List<Value> items) implements Value {}

    /** Entries in the order written, by {@link Keys#identity}. The map is never changed once it is in here. */
    record Mapping(String origin, Map<String, Entry> entries) implements Value {}

    /** A key as it was spelt, and its value. */
    record Entry(String key, Value value) {}

    /** Wraps the value in one map for each key of the path. */
    static Value nest(String dottedPath, Value value) {
        List<String> keys = Keys.split(dottedPath);
        if (keys.contains("") || keys.size() > MAX_DEPTH) {
            throw new InputException(value.origin() + ": expected a name such as 'workload.size', but found "
                    + Quantities.quote(dottedPath));
        }
        Value nested = value;
        for (String key : keys.reversed()) {
            nested = new Mapping(value.origin(), Map.of(Keys.identity(key), new Entry(key, nested)));
        }
        return nested;
    }

    static Value merge(Value base, Value override) {
        if (override instanceof Absent) {
            return base;
        }
        if (!(base instanceof Mapping lower && override instanceof Mapping upper)) {
            return override;
        }
        Map<String, Entry> merged = new LinkedHashMap<>(lower.entries());
        for (Map.Entry<String, Entry> entry : upper.entries().entrySet()) {
            Entry old = merged.get(entry.getKey());
            Entry given = entry.getValue();
            merged.put(entry.getKey(), old == null ? given : new Entry(old.key(), merge(old.value(), given.value())));
        }
        return new Mapping(lower.entries().isEmpty() ? upper.origin() : lower.origin(), merged);
    }
}
