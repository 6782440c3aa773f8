package org.rankwarp.internal.hardware.simgrid;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.hardware.simgrid.xml.PlatformFile;
import org.rankwarp.internal.hardware.simgrid.zone.Trail;
import org.rankwarp.internal.input.Setting;

/** Platforms from text. The body of each begins on line 4. */
final class TestPlatforms {
    static final String HEAD = """
            <?xml version='1.0'?>
            <!DOCTYPE platform SYSTEM "simgrid.dtd">
            <platform version="4.1">
            """;

    private TestPlatforms() {}

    static Platform read(Path folder, String body, String... options) {
        Setting cfg = Setting.empty();
        for (String option : options) {
            String[] parts = option.split(":", 2);
            cfg = cfg.overriddenBy(Setting.ofText("cfg." + parts[0], parts[1], "--cfg"));
        }
        return PlatformFile.read(write(folder, HEAD + body + "\n</platform>\n"), cfg.get("cfg"));
    }

    static Path write(Path folder, String text) {
        try {
            return Files.writeString(folder.resolve("p.xml"), text);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Hosts n0, n1 and so on, with cables of 1 GB/s and 1 us. */
    static String cluster(int hosts, String attributes) {
        return "<cluster id='c' prefix='n' suffix='' radical='0-" + (hosts - 1) + "' speed='1Gf' bw='1GBps' lat='1us' "
                + attributes + "/>";
    }

    /** Links of 1 GB/s and 1 us. */
    static String links(String... names) {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append("<link id='" + name + "' bandwidth='1GBps' latency='1us'/>");
        }
        return text.toString();
    }

    static String hosts(String... names) {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append("<host id='" + name + "' speed='1Gf'/>");
        }
        return text.toString();
    }

    static String route(String from, String to, String link) {
        return "<route src='" + from + "' dst='" + to + "'><link_ctn id='" + link + "'/></route>";
    }

    static List<String> way(Platform platform, String from, String to) {
        PlatformRouter router = new PlatformRouter(platform);
        Trail trail = router.walk(platform.hosts().find(from), platform.hosts().find(to), new Trail());
        List<String> names = new ArrayList<>();
        for (int hop = 0; hop < trail.count(); hop++) {
            names.add(router.linkName(trail.link(hop)));
        }
        return names;
    }
}
