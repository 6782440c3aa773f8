package mpi;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.rankwarp.internal.mpi.call.MpiFunction;
import org.rankwarp.internal.mpi.launch.Chapters;

/** Writes docs/mpi-coverage.md from the annotations of the chapters. */
final class CoveragePage {
    private static final int COLUMNS = 120;
    private static final String FILES = "Files";

    private CoveragePage() {}

    /** The names of the functions, by the name of their chapter's interface. */
    static SortedMap<String, SortedSet<String>> functionsByChapter() {
        SortedMap<String, SortedSet<String>> chapters = new TreeMap<>();
        for (Class<?> chapter : Chapters.all()) {
            for (Method method : chapter.getMethods()) {
                MpiFunction function = method.getAnnotation(MpiFunction.class);
                if (function != null) {
                    chapters.computeIfAbsent(chapter.getSimpleName(), _ -> new TreeSet<>())
                            .addAll(List.of(function.value()));
                }
            }
        }
        return chapters;
    }

    /** All but the functions on files, which only refuse. */
    static SortedSet<String> implemented() {
        SortedMap<String, SortedSet<String>> chapters = functionsByChapter();
        chapters.remove(FILES);
        return chapters.values().stream().flatMap(Set::stream).collect(Collectors.toCollection(TreeSet::new));
    }

    static SortedSet<String> missing(Set<String> required) {
        SortedSet<String> missing = new TreeSet<>(required);
        missing.removeAll(implemented());
        return missing;
    }

    static String text(Set<String> required) {
        SortedSet<String> missing = missing(required);
        StringBuilder page = new StringBuilder(
                """
        # MPI coverage

        Rankwarp follows MPI 3.1 and implements %d functions, older names included. A function that is not listed
        here does not exist. The project requires a core of %d functions, of which %d are implemented.

        This page is generated from the code, and a test fails when it is stale. To rewrite it:

        ```sh
        scripts/test -pl mpi-model -am -Dtest=CoverageTest -Dsurefire.failIfNoSpecifiedTests=false \\
          -Dcoverage.rewrite=true
        ```
        """.formatted(implemented().size(), required.size(), required.size() - missing.size()));
        if (!missing.isEmpty()) {
            section(page, "Missing", "These required functions are not implemented yet.", missing);
        }
        SortedMap<String, SortedSet<String>> chapters = functionsByChapter();
        SortedSet<String> files = chapters.remove(FILES);
        chapters.forEach((chapter, names) -> section(page, title(chapter), "", names));
        section(page, "File I/O", "These raise `MPI_ERR_UNSUPPORTED_OPERATION` through the file error handler.", files);
        return page.toString();
    }

    private static String title(String chapter) {
        return switch (chapter) {
            case "PointToPoint" -> "Point-to-point communication";
            case "OneSided" -> "One-sided communication";
            case "Handles" -> "Handle conversions";
            case "Infos" -> "Info objects";
            case "AllCollectives" -> "Collectives from all to all";
            case "Collectives" -> "Collectives with a root, and the barrier";
            case "GlobalReductions" -> "Reductions and scans";
            case "NeighborCollectives" -> "Neighbourhood collectives";
            case "Types" -> "Types and packing";
            default -> chapter.replaceAll("(?<=[a-z])(?=[A-Z])", " ");
        };
    }

    private static void section(StringBuilder page, String title, String remark, SortedSet<String> names) {
        page.append("\n## ").append(title).append("\n\n").append(remark.isEmpty() ? "" : remark + "\n\n");
        int column = 0;
        for (String name : names) {
            String entry = "`" + name + (name.equals(names.last()) ? "`" : "`,");
            if (column > 0) {
                boolean fits = column + 1 + entry.length() <= COLUMNS;
                page.append(fits ? ' ' : '\n');
                column = fits ? column + 1 : 0;
            }
            page.append(entry);
            column += entry.length();
        }
        page.append('\n');
    }
}
