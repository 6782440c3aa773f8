package org.rankwarp.internal.bench.tracking;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names this computer, since only results from the same one can be compared. */
final class Host {
    private static final Pattern MODEL = Pattern.compile("(?m)^model name\\s*:\\s*(.*\\S)");

    private Host() {}

    /** Such as {@code AMD EPYC 7R32, 2 cores, Linux}. */
    static String describe() {
        return processor() + ", " + Runtime.getRuntime().availableProcessors() + " cores, "
                + System.getProperty("os.name");
    }

    private static String processor() {
        String architecture = System.getProperty("os.arch");
        try {
            Matcher model = MODEL.matcher(Files.readString(Path.of("/proc/cpuinfo"), StandardCharsets.ISO_8859_1));
            return model.find() ? model.group(1) : architecture;
        } catch (IOException notLinux) {
            return architecture;
        }
    }
}
