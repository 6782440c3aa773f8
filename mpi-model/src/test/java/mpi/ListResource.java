package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A list among the test resources: one entry a line, with comments after a #. */
final class ListResource {
    private ListResource() {}

    static SortedSet<String> read(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(ListResource.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    /** A list of known gaps must neither hide a new one nor keep one that is closed. */
    static void assertHoldsExactly(String name, SortedSet<String> gaps) throws IOException {
        assertThat(gaps).as("the gaps found, against %s", name).containsExactlyElementsOf(read(name));
    }
}
