package org.rankwarp.internal.bench.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An entry of JMH's JSON. It gets one more field, {@code rankwarp}, which tells commit and machine. */
record Score(Map<?, ?> json) {
    private static final String ORIGIN = "rankwarp";
    private static final int FORMAT = 1;

    static List<Score> read(Path file) throws IOException {
        if (!(JsonTree.read(file) instanceof List<?> entries)
                || !entries.stream().allMatch(Map.class::isInstance)) {
            throw new IOException("expected a list of JMH's results");
        }
        return entries.stream().map(entry -> new Score((Map<?, ?>) entry)).toList();
    }

    static void write(List<Score> scores, Path file) {
        JsonTree.write(scores.stream().map(Score::json).toList(), file);
    }

    Score from(Build build) {
        Map<String, Object> origin = new LinkedHashMap<>();
        origin.put("format", FORMAT);
        origin.put("commit", build.commit());
        origin.put("committed", build.committed().toString());
        origin.put("machine", Host.describe());
        Map<Object, Object> more = new LinkedHashMap<>(json);
        more.put(ORIGIN, origin);
        return new Score(more);
    }

    /** Throws an IllegalArgumentException unless it has all that a history needs. */
    void requireWhole() {
        if (number(ORIGIN, "format") != FORMAT) {
            throw new IllegalArgumentException("expected format " + FORMAT);
        }
        Stream.of("commit", "committed", "machine").forEach(field -> at(ORIGIN, field));
        at("benchmark");
        ns();
        bytes();
    }

    Case measured() {
        SortedMap<String, String> parameters = new TreeMap<>();
        if (json.get("params") instanceof Map<?, ?> given) {
            given.forEach((name, value) -> parameters.put(name.toString(), value.toString()));
        }
        return new Case(at("benchmark").toString(), parameters);
    }

    double ns() {
        return number("primaryMetric", "score");
    }

    double bytes() {
        return number("secondaryMetrics", "gc.alloc.rate.norm", "score");
    }

    String commit() {
        return at(ORIGIN, "commit").toString();
    }

    /** In ISO 8601 and UTC, so it sorts as text. */
    String committed() {
        return at(ORIGIN, "committed").toString();
    }

    String machine() {
        return at(ORIGIN, "machine").toString();
    }

    private double number(String... path) {
        if (at(path) instanceof Number number) {
            return number.doubleValue();
        }
        throw new IllegalArgumentException("expected a number as " + String.join("/", path));
    }

    private Object at(String... path) {
        Object value = json;
        for (String name : path) {
            value = value instanceof Map<?, ?> fields ? fields.get(name) : null;
            if (value == null) {
                throw new IllegalArgumentException(String.join("/", path) + " is missing");
            }
        }
        return value;
    }
}
