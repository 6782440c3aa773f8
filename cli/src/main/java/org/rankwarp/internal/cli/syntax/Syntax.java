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
