package org.rankwarp.internal.bench.tracking;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.rankwarp.internal.bench.harness.Filter;
import org.rankwarp.internal.bench.micro.Micro;

/** The cases that JMH's annotation processor has listed. */
final class Catalogue {
    static final String LIST = "META-INF/BenchmarkList";

    private Catalogue() {}

    /** Those of this program. */
    static List<Case> own(boolean quick) throws IOException {
        try (InputStream list = Catalogue.class.getResourceAsStream("/" + LIST)) {
            return read(Objects.requireNonNull(list, "JMH's annotation processor has not run"), quick);
        }
    }

    static List<Case> read(InputStream list, boolean quick) throws IOException {
        return BenchmarkList.readBenchmarkList(list).stream()
                .filter(entry -> entry.getUsername().startsWith(Micro.class.getPackageName()))
                .sorted(Comparator.comparing(BenchmarkListEntry::getUsername))
                .flatMap(entry -> Case.of(entry, quick).stream())
                .toList();
    }

    /** No words mean the quick set, and {@code all} every case. */
    static List<Case> picked(List<String> words) throws IOException {
        return Filter.pick(own(words.isEmpty()), Case::label, words.equals(List.of("all")) ? List.of() : words);
    }
}
