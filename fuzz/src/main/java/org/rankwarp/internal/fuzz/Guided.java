package org.rankwarp.internal.fuzz;

import java.nio.file.Path;
import org.rankwarp.internal.fuzz.targets.Targets;

/** What Jazzer calls, with inputs that it has chosen by the code that they reach. */
public final class Guided {
    /** Jazzer takes only static methods. */
    private static final Campaign CAMPAIGN = new Campaign(
            Targets.named(System.getProperty("fuzz.target")), "guided", Path.of(System.getProperty("fuzz.folder")));

    private Guided() {}

    /** Instrumenting a class takes time and memory, which must not be held against the first input. */
    public static void fuzzerInitialize() {
        CAMPAIGN.target.seeds().forEach(CAMPAIGN.target::read);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        CAMPAIGN.tryInput(input);
    }

    public static void fuzzerTearDown() {
        CAMPAIGN.report();
    }
}
