package org.rankwarp.internal.simulator.reference;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.rankwarp.internal.input.LetterCase;

/** Every setting of run, machine and sweep files. A run whose input is valid never loads it. */
public final class Reference {
    private Reference() {}

    public static List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        for (String block : text().split("\n\n", -1)) {
            if (block.startsWith("# ")) {
                sections.add(section(block.substring(2).lines().toList()));
            } else if (block.startsWith("+ ")) {
                sections.addAll(ListedSettings.named(block.substring(2).strip()));
            }
        }
        return List.copyOf(sections);
    }

    /** The sections, cut down to the keys that have {@code start} at their beginning or after a dot or slash. */
    public static List<Section> matching(String start) {
        String wanted = "." + fold(start);
        List<Section> found = new ArrayList<>();
        for (Section section : sections()) {
            List<SettingInfo> settings = section.settings().stream()
                    .filter(setting -> ("." + fold(setting.key())).contains(wanted))
                    .toList();
            if (!settings.isEmpty()) {
                found.add(section.with(settings));
            }
        }
        return found;
    }

    /** The keys that {@code run --set} takes, each once. */
    public static List<String> runKeys() {
        return sections().stream()
                .filter(section -> section.scope().isOfRuns())
                .flatMap(section -> section.settings().stream())
                .map(SettingInfo::key)
                .filter(key -> !key.endsWith("*"))
                .distinct()
                .toList();
    }

    private static String fold(String key) {
        return key.transform(LetterCase.LOWER).replace('-', '_').replace('/', '.');
    }

    private static Section section(List<String> lines) {
        List<SettingInfo> settings = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = cells(line);
            settings.add(new SettingInfo(cells[0], cells[1], cells[2], cells[3], cells[4]));
        }
        String[] head = cells(lines.getFirst());
        Section.Scope scope =
                Section.Scope.valueOf(head[1].transform(LetterCase.UPPER).replace('-', '_'));
        return new Section(head[0], scope, head[2], head[3], List.of(), List.copyOf(settings));
    }

    private static String[] cells(String line) {
        return line.split(" *\\| *", -1);
    }

    private static String text() {
        try (InputStream in = Objects.requireNonNull(Reference.class.getResourceAsStream("settings.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
