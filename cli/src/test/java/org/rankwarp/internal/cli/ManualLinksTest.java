package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.simulator.reference.Reference;

/** The manual leads nowhere that does not exist. */
class ManualLinksTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path README = ROOT.resolve("README.md");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern SHIPPED_FILE = Pattern.compile("(?<![\\w/-])(?:configs|scripts)/[\\w/.-]*\\w");
    private static final Pattern SET = Pattern.compile("--set '?([a-z][\\w.]*)=");

    @Test
    void everyLinkHasItsFileAndHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : all(LINK, prose(page), 1)) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
                    broken.add(ROOT.relativize(page) + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<Path> listed = new ArrayList<>(List.of(README));
        all(LINK, prose(README), 1).forEach(link -> listed.add(ROOT.resolve(link.split("#", 2)[0])));
        assertThat(pages().stream().filter(page -> !listed.contains(page)))
                .as("pages that README.md lacks")
                .isEmpty();
    }

    @Test
    void theFilesAndSettingsInCommandsExist() throws IOException {
        List<String> keys = Reference.runKeys();
        List<String> missing = new ArrayList<>();
        for (Path page : pages()) {
            String text = Files.readString(page);
            all(SHIPPED_FILE, text, 0).stream()
                    .filter(file -> !Files.exists(ROOT.resolve(file)))
                    .forEach(file -> missing.add(ROOT.relativize(page) + ": " + file));
            all(SET, text, 1).stream()
                    .filter(key -> !key.matches("(parameters|sweep)\\..*"))
                    .filter(key -> keys.stream().noneMatch(known -> (known + ".").startsWith(key + ".")))
                    .forEach(key -> missing.add(ROOT.relativize(page) + ": " + key));
        }
        assertThat(missing).isEmpty();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(README),
                            files.filter(file -> file.toString().endsWith(".md")))
                    .toList();
        }
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?ms)^```.*?^```", "");
    }

    /** As GitHub makes them: without punctuation, and numbered if repeated. */
    private static Set<String> anchors(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        for (String heading : all(Pattern.compile("(?m)^#+ (.*)"), prose(page), 1)) {
            String anchor =
                    heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
            String numbered = anchor;
            for (int repeat = 1; !anchors.add(numbered); repeat++) {
                numbered = anchor + "-" + repeat;
            }
        }
        return anchors;
    }

    private static List<String> all(Pattern pattern, String text, int group) {
        return pattern.matcher(text).results().map(match -> match.group(group)).toList();
    }
}
