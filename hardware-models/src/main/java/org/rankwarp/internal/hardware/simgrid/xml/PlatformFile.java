package org.rankwarp.internal.hardware.simgrid.xml;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.rankwarp.internal.hardware.simgrid.Platform;
import org.rankwarp.internal.hardware.simgrid.config.Options;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.TextFiles;

/** Reads a SimGrid platform in XML. */
public final class PlatformFile {
    private static final List<String> VERSIONS = List.of("4", "4.0", "4.1");

    private PlatformFile() {}

    /** By its name, or by its first character if it can be read twice. */
    public static boolean isPlatform(Path file) {
        String name = file.toString().transform(LetterCase.LOWER);
        if (name.endsWith(".xml") || name.endsWith(".xml.gz")) {
            return true;
        }
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = TextFiles.open(file)) {
            int first = in.read();
            while (first >= 0 && Character.isWhitespace(first)) {
                first = in.read();
            }
            return first == '<';
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    /** The options in {@code cfg}, a map from their names, overrule those of the file. */
    public static Platform read(Path file, Setting cfg) {
        Options options = Options.of(cfg);
        try (BufferedReader text =
                new BufferedReader(new InputStreamReader(TextFiles.open(file), StandardCharsets.UTF_8))) {
            Elements elements = new Elements(file, text);
            Platform platform = readPlatform(file, elements, options);
            // Finds what is wrong after the last tag.
            elements.nextChild();
            return platform;
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    private static Platform readPlatform(Path file, Elements elements, Options options) {
        Element root = Objects.requireNonNull(elements.nextChild());
        if (!root.name().equals("platform")) {
            throw root.error("expected a SimGrid platform, which begins with <platform version=\"4.1\">");
        }
        root.requireKnown("version");
        if (!VERSIONS.contains(root.text("version").strip())) {
            throw root.error(
                    "version",
                    "expected 4 or 4.1, but found '" + root.text("version")
                            + "'; SimGrid's simgrid_update_xml converts older files");
        }
        Declarations declared = null;
        for (Element child = elements.nextChild(); child != null; child = elements.nextChild()) {
            switch (child.name()) {
                case "config" -> {
                    if (declared != null) {
                        throw child.error("it must come before the first zone or cluster");
                    }
                    readConfig(child, elements, options);
                }
                case "zone", "as", "cluster" -> {
                    if (declared != null) {
                        throw child.error("a platform has one outermost zone or cluster; put these in a common <zone>");
                    }
                    declared = new Declarations(options.configuration());
                    new ZoneReader(elements, declared).readZoneOrCluster(child, null);
                }
                default -> throw Elements.unexpected(child, root, "config", "zone", "cluster");
            }
        }
        Platform platform = declared == null ? null : declared.platform(file, options);
        if (platform == null || platform.hosts().count() == 0) {
            throw root.error("the platform has no hosts");
        }
        return platform;
    }

    private static void readConfig(Element config, Elements elements, Options options) {
        config.requireKnown("id");
        Set<String> seen = new HashSet<>();
        for (Element child = elements.nextChild(); child != null; child = elements.nextChild()) {
            ZoneReader.readProperty(child, config, elements);
            // Of two properties with one name, SimGrid keeps the first.
            if (seen.add(child.text("id"))) {
                options.addFromPlatform(child.text("id"), child.text("value"), child.origin());
            }
        }
    }
}
