package org.rankwarp.internal.simulator.reference;

import java.util.List;

/**
 * One setting, for people. Texts may hold values in backquotes.
 *
 * @param key the dotted path; a last part of {@code *} stands for names of the user's own
 * @param kind such as {@code size}, {@code count from 1 to 64} or {@code one of a, b}
 * @param byDefault empty if there is none
 * @param option the option of {@code run} that sets it; empty if only {@code --set} does
 */
public record SettingInfo(String key, String kind, String byDefault, String option, String meaning) {
    private static final String ONE_OF = "one of ";

    static String oneOf(List<String> names) {
        return ONE_OF + String.join(", ", names);
    }

    /** The names that it takes; none unless it is a choice. */
    public List<String> choices() {
        return kind.startsWith(ONE_OF) ? List.of(kind.substring(ONE_OF.length()).split(", ")) : List.of();
    }
}
