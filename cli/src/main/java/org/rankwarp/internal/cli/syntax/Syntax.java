package org.rankwarp.internal.cli.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one command takes. Parsing, help and shell completion all go by it. */
public record Syntax(
        String command,
        String synopsis,
        String purpose,
        Operands operands,
        List<Option> options,
        List<String> examples) {
    static final int LETTER_OPTION_LENGTH = 2;

    /** A misspelt option must not become the value of the one before it, such as the name of a file to write. */
    boolean looksLikeOption(String word) {
        return word.startsWith("--") || optionOf(word) != null || optionBeforeCount(word) != null;
    }

    /** The option of a word such as {@code -n64}, as srun and make take them. */
    @Nullable
    Option optionBeforeCount(String word) {
        if (word.length() <= LETTER_OPTION_LENGTH || !Character.isDigit(word.charAt(LETTER_OPTION_LENGTH))) {
            return null;
        }
        Option option = optionOf(word.substring(0, LETTER_OPTION_LENGTH));
        return option != null && option.takesValue() ? option : null;
    }

    /** The option that a word names, alone or before an equals sign. */
    @Nullable
    Option optionOf(String word) {
        int equals = word.indexOf('=');
        String name = equals < 0 ? word : word.substring(0, equals);
        for (Option option : options) {
            if (option.names().contains(name)) {
                return option;
            }
        }
        return null;
    }
}
