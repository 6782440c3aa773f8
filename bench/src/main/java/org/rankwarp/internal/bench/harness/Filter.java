package org.rankwarp.internal.bench.harness;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;

/** Picks cases by words of the command line. A word picks the cases whose labels hold all its parts between commas. */
public final class Filter {
    private Filter() {}

    /** All cases if there are no words. A word that picks nothing is refused. */
    public static <T> List<T> pick(List<T> cases, Function<T, String> labelOf, List<String> words) {
        for (String word : words) {
            if (cases.stream().noneMatch(each -> picks(word, labelOf.apply(each)))) {
                List<String> known = cases.stream()
                        .flatMap(each -> Stream.of(labelOf.apply(each).split("[ .=]", -1)))
                        .distinct()
                        .toList();
                throw new InputException(
                        "no case matches '" + word + "'" + Suggestions.didYouMean(word, known) + "; the cases are:\n  "
                                + cases.stream().map(labelOf).distinct().collect(Collectors.joining("\n  ")));
            }
        }
        return cases.stream()
                .filter(each -> words.isEmpty() || words.stream().anyMatch(word -> picks(word, labelOf.apply(each))))
                .toList();
    }

    private static boolean picks(String word, String label) {
        return Stream.of(word.toLowerCase(Locale.ROOT).split(",", -1))
                .allMatch(label.toLowerCase(Locale.ROOT)::contains);
    }
}
