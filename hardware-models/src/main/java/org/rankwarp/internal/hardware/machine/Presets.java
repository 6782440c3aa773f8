package org.rankwarp.internal.hardware.machine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.rankwarp.internal.input.Setting;

/** The machine files that the build packs from {@code configs/machines}. */
final class Presets {
    static final List<String> NAMES = List.of("aurora", "frontier", "fugaku", "lumi", "summit");

    private static final String FOLDER = "org/rankwarp/internal/hardware/machine/presets/";

    private Presets() {}

    static Setting read(String name) {
        // Asking the class would first search all of the JDK's modules.
        try (InputStream in = Presets.class.getModule().getResourceAsStream(FOLDER + name + ".yaml")) {
            if (in == null) {
                throw new IllegalStateException("the build lacks the preset " + name);
            }
            return Setting.parseYaml(new String(in.readAllBytes(), StandardCharsets.UTF_8), "preset " + name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
