package org.rankwarp.internal.bench.tracking;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.rankwarp.internal.bench.micro.Micro;
import org.rankwarp.internal.kernels.Backend;

/** One benchmark method, by its full name, with a value for each parameter. */
record Case(String benchmark, SortedMap<String, String> parameters) {
    private static final String BACKEND = "backend";

    /** The cases of a benchmark that JMH lists; for the quick set, fewer. */
    static List<Case> of(BenchmarkListEntry entry, boolean quick) {
        List<Case> cases = List.of(new Case(entry.getUsername(), new TreeMap<>()));
        for (Map.Entry<String, String[]> parameter :
                new TreeMap<>(entry.getParams().orElse(Map.of())).entrySet()) {
            String name = parameter.getKey();
            List<String> all = List.of(parameter.getValue());
            List<String> values = quick && firstIsQuick(entry, name) ? all.subList(0, 1) : all;
            cases = cases.stream()
                    .flatMap(fewer -> values.stream().map(value -> fewer.with(name, value)))
                    .toList();
        }
        return cases;
    }

    /** Such as {@code Queue.calendar}. */
    String method() {
        return benchmark
                .substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1)
                .replace("Benchmark.", ".");
    }

    /** Such as {@code depth=4 order=forward}. */
    String values() {
        return parameters.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(" "));
    }

    String label() {
        return (method() + " " + values()).strip();
    }

    /** Why it cannot run on this computer. */
    Optional<String> obstacle() {
        return Optional.ofNullable(parameters.get(BACKEND))
                .flatMap(name -> Backend.valueOf(name).whyUnavailable());
    }

    private Case with(String name, String value) {
        SortedMap<String, String> more = new TreeMap<>(parameters);
        more.put(name, value);
        return new Case(benchmark, more);
    }

    private static boolean firstIsQuick(BenchmarkListEntry entry, String parameter) {
        try {
            return Class.forName(entry.getUserClassQName())
                    .getField(parameter)
                    .isAnnotationPresent(Micro.FirstIsQuick.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
