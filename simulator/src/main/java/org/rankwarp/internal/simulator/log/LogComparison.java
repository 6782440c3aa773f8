package org.rankwarp.internal.simulator.log;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.kernel.log.EventSet;
import org.rankwarp.internal.kernel.log.Selection;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.narration.EventTexts;
import org.rankwarp.internal.simulator.run.Limits;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/**
 * The outcome of holding a log against another, or against its own run.
 *
 * @param lines say it to the user
 */
public record LogComparison(boolean agrees, List<String> lines) {
    /** Compares what both logs hold in full. */
    public static LogComparison ofLogs(Path first, Path second) {
        return Limits.within(() -> {
            StoredLog one = new StoredLog(first);
            StoredLog other = new StoredLog(second);
            one.requireEvents();
            other.requireEvents();
            if (common(one, other).isEmpty()) {
                throw new InputException(
                        first + " and " + second + " have no ranks and time in common that both hold in full");
            }
            return compare(one, first.toString(), other, second.toString());
        });
    }

    /** Checks every file of a log, runs its simulation again as far as the log goes, and compares the events. */
    public static LogComparison withItsRun(Path folder, RunSettings means, ProgressListener listener, PrintStream out) {
        return Limits.within(() -> {
            StoredLog log = new StoredLog(folder);
            long logged = log.requireWhole(log.progress);
            PreparedRun run = log.prepare(means, null);
            if (log.progress.ending() == null && (logged == 0 || log.progress.beforePs() == 0)) {
                return new LogComparison(true, List.of("The log's files are whole. It holds no events to verify."));
            }
            Path scratch = scratchFolder();
            try {
                runAgain(log, run, scratch, listener, out);
                StoredLog again = new StoredLog(scratch);
                if (again.progress.beforePs() < log.progress.beforePs()) {
                    throw new InputException("interrupted before the log was verified");
                }
                return compare(log, "the log", again, "run again");
            } finally {
                Disk.deleteTree(scratch);
            }
        });
    }

    private static void runAgain(
            StoredLog log, PreparedRun run, Path scratch, ProgressListener listener, PrintStream out) {
        LogChoice choice = new LogChoice(
                scratch, Long.MAX_VALUE, log.choice.keepsEvents(), log.choice.selection(), log.choice.given());
        MeasuredTimes measured = new MeasuredTimes(log.folder, log.progress);
        run.recordedBy(() -> {
                    Attempt attempt = NewLog.begin(choice, log.manifest, Circumstances.PLAIN);
                    attempt.replay(measured);
                    return attempt;
                })
                .run(
                        (fraction, simulatedPs, events) -> listener.proceed(fraction, simulatedPs, events)
                                && simulatedPs < log.progress.beforePs(),
                        false,
                        System.nanoTime(),
                        out,
                        out);
    }

    private static Path scratchFolder() {
        String chosen = System.getenv("TMPDIR");
        Path parent = Path.of(chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
        try {
            return Files.createTempDirectory(parent, "rankwarp-verify-");
        } catch (IOException e) {
            throw StorageException.cannotWrite(parent, e);
        }
    }

    private static Selection common(StoredLog one, StoredLog other) {
        long completePs = Math.min(one.progress.beforePs(), other.progress.beforePs());
        return one.choice.selection().and(other.choice.selection()).during(0, completePs);
    }

    private static LogComparison compare(StoredLog one, String oneName, StoredLog other, String otherName) {
        Selection common = common(one, other);
        try (EventSet first = one.events(false);
                EventSet second = other.events(false)) {
            EventSet.Parting parting = EventSet.firstDifference(first, second, common);
            if (parting != null) {
                return new LogComparison(
                        false,
                        List.of(
                                "The runs part at " + EventTexts.time(parting.timePs()) + ":",
                                "  " + oneName + ":  " + sentence(one, parting.first()),
                                "  " + otherName + ":  " + sentence(other, parting.second())));
            }
            long[] count = new long[1];
            first.forEach(common, _ -> count[0]++);
            return compareEndings(
                    one.progress.ending(),
                    other.progress.ending(),
                    count[0],
                    Math.min(one.progress.beforePs(), other.progress.beforePs()));
        }
    }

    private static LogComparison compareEndings(
            Progress.@Nullable Ending one, Progress.@Nullable Ending other, long events, long completePs) {
        String same = "No difference in " + Quantities.formatCount(events) + " events";
        if (one == null || other == null) {
            return new LogComparison(
                    true,
                    List.of(same
                            + (completePs == Time.NEVER
                                    ? "."
                                    : ", before " + EventTexts.time(completePs)
                                            + ". A run that has not ended is complete only so far.")));
        }
        boolean agrees = one.digest().equals(other.digest()) && one.status() == other.status();
        return new LogComparison(
                agrees,
                List.of(
                        agrees
                                ? same + ", nor in the digest, " + one.digest() + "."
                                : "The logged events agree, but the results do not: the digests are " + one.digest()
                                        + " and " + other.digest() + "."));
    }

    private static String sentence(StoredLog log, long @Nullable [] event) {
        return event == null ? "has no more events" : log.describe(event, false);
    }
}
