package org.rankwarp.internal.simulator.result;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Rankwarp's version, which the build copies from the project file. */
public final class Version {
    private static final String FILE = "org/rankwarp/internal/simulator/result/version.txt";

    private Version() {}

    public static String current() {
        // Asking the class would first search all of the JDK's modules.
        try (InputStream in = Objects.requireNonNull(Version.class.getModule().getResourceAsStream(FILE))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
