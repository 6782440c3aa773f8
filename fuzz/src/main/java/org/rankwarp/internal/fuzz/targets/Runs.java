package org.rankwarp.internal.fuzz.targets;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.rankwarp.Status;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** Small runs, which are cut short if the input makes them long. */
final class Runs {
    static final String CUT_SHORT = "cut short";
    private static final int MOST_EVENTS = 5000;

    private Runs() {}

    /** Each assignment is {@code key=value}. */
    static RunSettings settings(String... assignments) {
        RunSettings settings =
                RunSettings.empty().with("backend", "scalar", "--set").with("threads", "1", "--set");
        for (String assignment : assignments) {
            String[] sides = assignment.split("=", 2);
            settings = settings.withText(sides[0], sides[1], "--set");
        }
        return settings;
    }

    static String outcome(int threads, String... assignments) {
        return outcome(PreparedRun.of(settings(assignments).with("threads", Integer.toString(threads), "--set")));
    }

    /** What the run predicts, with its result document written as a user would have it. */
    static String outcome(PreparedRun run) {
        RunReport report = run.run((_, _, events) -> events < MOST_EVENTS, true, System.nanoTime());
        try {
            report.writeJson(OutputStream.nullOutputStream(), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return report.status() == Status.INTERRUPTED
                ? CUT_SHORT
                : report.status() + " at " + report.endTimePs() + " ps with digest " + report.digest();
    }
}
