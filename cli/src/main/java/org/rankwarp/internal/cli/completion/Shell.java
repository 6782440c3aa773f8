package org.rankwarp.internal.cli.completion;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.rankwarp.internal.cli.syntax.Syntax;

/** A shell's completion script: a fixed part, around a table of all offers, so that a press of Tab starts no JVM. */
public enum Shell {
    BASH,
    ZSH,
    FISH;

    private static final String TABLE = "    # The table of offers goes here.\n";

    public static List<String> names() {
        return Arrays.stream(values()).map(Shell::label).toList();
    }

    public String script(List<Syntax> commands) {
        Map<Offer, List<String>> places = new LinkedHashMap<>();
        Offers.byPlace(commands)
                .forEach((place, offer) ->
                        places.computeIfAbsent(offer, _ -> new ArrayList<>()).add(quoted(place)));
        StringBuilder table = new StringBuilder();
        places.forEach((offer, names) -> table.append(row(names, offer)));
        return fixedPart().replace(TABLE, table);
    }

    private String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private String row(List<String> places, Offer offer) {
        String more = offer.more().name().toLowerCase(Locale.ROOT);
        String words = offer.words().stream().map(this::item).collect(Collectors.joining(" "));
        return this == FISH
                ? "    case " + String.join(" ", places) + "\n      printf '%s\\n' " + more + " " + words + "\n"
                : "    " + String.join(" | ", places) + ")\n      more=" + more + " offered=(" + words + ") ;;\n";
    }

    private String item(Offer.Word word) {
        return quoted(
                this == BASH || word.help().isEmpty()
                        ? word.text()
                        : word.text() + (this == ZSH ? ":" : "\t") + word.help());
    }

    private String quoted(String text) {
        return "'" + (this == FISH ? text.replaceAll("[\\\\']", "\\\\$0") : text.replace("'", "'\\''")) + "'";
    }

    private String fixedPart() {
        try (InputStream in = Objects.requireNonNull(Shell.class.getResourceAsStream("rankwarp." + label()))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
