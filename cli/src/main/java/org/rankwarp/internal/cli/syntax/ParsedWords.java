package org.rankwarp.internal.cli.syntax;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.InputException;

/**
 * A command's words, sorted. picocli does not do this: its classes are too old for the JVM's ahead-of-time cache, and
 * loading them takes longer than a small run.
 *
 * @param options in their order on the line
 * @param unmatched unknown options, and operands beyond the most
 */
public record ParsedWords(List<Given> options, List<String> operands, List<String> unmatched) {
    /** An option and its value, which for a flag is {@code true}. */
    public record Given(Option option, String value) {}

    /** Throws InputException if an option lacks its value, or a flag has one. */
    public static ParsedWords of(Syntax syntax, List<String> words) {
        ParsedWords parsed = new ParsedWords(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        int next = 0;
        while (next < words.size()) {
            String word = words.get(next++);
            Option option = syntax.optionOf(word);
            int equals = word.indexOf('=');
            Option counted = option == null ? syntax.optionBeforeCount(word) : null;
            if (counted != null) {
                parsed.options.add(new Given(counted, word.substring(Syntax.LETTER_OPTION_LENGTH)));
            } else if (option == null) {
                boolean fits = parsed.operands.size() < syntax.operands().most();
                (fits && (!word.startsWith("-") || word.equals("-")) ? parsed.operands : parsed.unmatched).add(word);
            } else if (!option.takesValue()) {
                if (equals >= 0) {
                    throw new InputException(option.name() + " takes no value, but found '" + word + "'");
                }
                parsed.options.add(new Given(option, "true"));
            } else if (equals >= 0) {
                parsed.options.add(new Given(option, word.substring(equals + 1)));
            } else if (next < words.size() && !syntax.looksLikeOption(words.get(next))) {
                parsed.options.add(new Given(option, words.get(next++)));
            } else {
                throw new InputException(option.name() + ": expected " + option.label() + " after it, but found "
                        + (next < words.size() ? "the option '" + words.get(next) + "'" : "nothing"));
            }
        }
        return parsed;
    }

    public boolean asksForHelp() {
        for (Given given : options) {
            if (given.option().name().equals(Option.HELP.name())) {
                return true;
            }
        }
        return false;
    }
}
