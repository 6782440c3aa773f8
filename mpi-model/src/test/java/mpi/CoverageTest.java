package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.rankwarp.internal.mpi.call.Covers;

class CoverageTest {
    private static final Path PAGE = Path.of("..", "docs", "mpi-coverage.md");
    private static final String REQUIRED = "required-functions.txt";

    @Test
    void thePageIsCurrent() throws IOException {
        String text = CoveragePage.text(ListResource.read(REQUIRED));
        if (Boolean.getBoolean("coverage.rewrite")) {
            Files.writeString(PAGE, text);
        }
        assertThat(Files.readString(PAGE))
                .as("%s, which -Dcoverage.rewrite=true rewrites", PAGE)
                .isEqualToNormalizingNewlines(text);
    }

    @Test
    void everyRequiredFunctionExistsOrIsListedAsMissing() throws IOException {
        SortedSet<String> required = ListResource.read(REQUIRED);
        assertThat(required).hasSize(270);
        ListResource.assertHoldsExactly("missing-functions.txt", CoveragePage.missing(required));
    }

    @Test
    void everyImplementedFunctionHasATest() throws Exception {
        SortedSet<String> untested = CoveragePage.implemented();
        untested.removeAll(covered());
        assertThat(untested).as("functions that no test @Covers").isEmpty();
    }

    @Test
    void testsClaimOnlyFunctionsThatExist() throws Exception {
        SortedSet<String> unknown = covered();
        CoveragePage.functionsByChapter().values().forEach(unknown::removeAll);
        assertThat(unknown).as("names in @Covers that no chapter has").isEmpty();
    }

    private static SortedSet<String> covered() throws Exception {
        Path root = Path.of(
                Covers.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<String> files;
        try (Stream<Path> all = Files.walk(root)) {
            files = all.map(file -> root.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .toList();
        }
        SortedSet<String> names = new TreeSet<>();
        for (String file : files) {
            String name = file.substring(0, file.lastIndexOf('.')).replaceAll("[/\\\\]", ".");
            Class<?> type = Class.forName(name, false, Covers.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                Covers covers = method.getAnnotation(Covers.class);
                if (covers != null && runs(type, method)) {
                    names.addAll(List.of(covers.value()));
                }
            }
        }
        return names;
    }

    private static boolean runs(Class<?> type, Method method) {
        return AnnotationSupport.isAnnotated(method, Testable.class)
                && !method.isAnnotationPresent(Disabled.class)
                && !type.isAnnotationPresent(Disabled.class);
    }
}
