package org.rankwarp.internal.simulator.sweep.point;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.Resumption;
import org.rankwarp.internal.simulator.result.OutputFile;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.Memory;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.RunSettings;
import org.rankwarp.internal.simulator.sweep.store.Outcome;
import org.rankwarp.internal.simulator.sweep.store.PointStatus;
import org.rankwarp.internal.simulator.sweep.store.SweepFolder;

/** One attempt at a point, inside a worker. It leaves the result document, and then the outcome. */
final class PointRun {
    private static final String THREADS = "threads";
    private static final int STACK_FRAMES_KEPT = 30;

    private final SweepFolder folder;
    private final String key;
    private final Outcome start;
    private final int threads;
    private final long stopAfterMs;
    private final String checkpointEvery;
    private final ProgressListener signals;
    private final long startNanos = System.nanoTime();
    private volatile boolean saves;

    /** Those of the checkpoint that it goes on from, or -1. */
    private long savedEvents = -1;

    /**
     * @param checkpointEvery empty to begin no checkpoints
     * @param signals says stop once the process has been asked to end
     */
    PointRun(
            SweepFolder folder,
            String key,
            int threads,
            long stopAfterMs,
            String checkpointEvery,
            ProgressListener signals) {
        this.folder = folder;
        this.key = key;
        this.start = folder.outcome(key);
        this.threads = threads;
        this.stopAfterMs = stopAfterMs;
        this.checkpointEvery = checkpointEvery;
        this.signals = signals;
    }

    PointStatus run() {
        Outcome outcome;
        try (PrintStream output = new PrintStream(new LazyOutput(folder.output(key)), true, StandardCharsets.UTF_8)) {
            outcome = attempt(output);
        }
        folder.writeOutcome(key, outcome);
        if (outcome.status().isSettled()) {
            SweepFolder.deleteTree(folder.checkpoints(key));
        }
        return outcome.status();
    }

    /** How long ago it should have stopped; 0 while that is no cause to end the process, as it may be saving itself. */
    long overdueMs() {
        return saves ? 0 : Math.max(0, elapsedMs() - stopAfterMs);
    }

    /** For a run that does not heed its limit, such as a program in an endless loop. */
    void giveUp() {
        folder.writeOutcome(key, timedOut(""));
    }

    private Outcome attempt(PrintStream output) {
        try {
            return simulate(output);
        } catch (InputException e) {
            String message = String.valueOf(e.getMessage());
            boolean lacksMemory =
                    e.getCause() instanceof OutOfMemoryError || message.startsWith("this run needs about");
            return start.endedAs(lacksMemory ? PointStatus.OUT_OF_MEMORY : PointStatus.REFUSED, message);
        } catch (OutOfMemoryError e) {
            return start.endedAs(
                    PointStatus.OUT_OF_MEMORY,
                    String.valueOf(Memory.exhausted(e).getMessage()));
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            output.println(e);
            Stream.of(e.getStackTrace()).limit(STACK_FRAMES_KEPT).forEach(frame -> output.println("\tat " + frame));
            return start.endedAs(
                    PointStatus.CRASHED,
                    "a defect in rankwarp (" + e + "); please report it with " + folder.output(key));
        }
    }

    private Outcome simulate(PrintStream output) {
        SweepFolder.Order order = folder.order(key);
        RunSettings means = order.settings().get(THREADS).isPresent()
                ? RunSettings.empty()
                : RunSettings.empty().withText(THREADS, Integer.toString(threads), THREADS);
        Path checkpoints = folder.checkpoints(key);
        if (Files.exists(checkpoints)) {
            try (Resumption resumption = resumption(checkpoints, means, output)) {
                if (resumption != null && resumption.ended().isEmpty()) {
                    saves = true;
                    savedEvents = resumption.savedEvents();
                    resumption.notes().forEach(output::println);
                    return finish(resumption.run(), output);
                }
            }
            SweepFolder.deleteTree(checkpoints);
        }
        RunSettings settings = new RunSettings(order.settings(), InputFiles.none()).overriddenBy(means);
        saves = !checkpointEvery.isEmpty();
        if (saves) {
            settings = settings.withText("log.folder", checkpoints.toString(), "")
                    .withText("log.events", "false", "")
                    .withText("log.checkpoint_every", checkpointEvery, "");
        }
        PreparedRun run = PreparedRun.of(settings);
        run.description().inputs().hashes().forEach((file, hash) -> {
            if (!hash.equals(order.inputs().get(file))) {
                throw new InputException(file + ": has changed since the sweep was started; run the sweep again");
            }
        });
        return finish(run, output);
    }

    /** Null if the checkpoints are of no use, which costs time but never the result. */
    private static @Nullable Resumption resumption(Path checkpoints, RunSettings means, PrintStream output) {
        try {
            return Resumption.of(checkpoints, means, Circumstances.PLAIN, false);
        } catch (InputException e) {
            output.println("starting again, since the checkpoint cannot be used: " + e.getMessage());
            return null;
        }
    }

    private Outcome finish(PreparedRun run, PrintStream output) {
        double[] reached = new double[1];
        ProgressListener listener = (fraction, simulatedPs, events) -> {
            reached[0] = fraction;
            return signals.proceed(fraction, simulatedPs, events) && elapsedMs() < stopAfterMs;
        };
        RunReport report = run.run(listener, false, startNanos, output, output);
        OutputFile.checked(folder.result(key)).write(out -> report.writeJson(out, false));
        return switch (report.status()) {
            case FINISHED ->
                report.tools().hasErrors()
                        ? start.endedAs(PointStatus.CHECKER_ERRORS, "a checker found errors; see the result's findings")
                        : start.endedAs(PointStatus.FINISHED, "");
            case DEADLOCK ->
                start.endedAs(
                        PointStatus.DEADLOCK,
                        Quantities.formatCount(report.outcome().unfinishedRanks()) + " of "
                                + Quantities.formatCount(report.ranks()) + " ranks can never finish\n"
                                + String.join("\n", report.blocked()));
            case ABORTED -> aborted(report.abortReason().orElse(""));
            case INTERRUPTED ->
                stopped(
                        reached[0] > 0 ? ", at about " + (int) (100 * reached[0]) + "% of its work" : "",
                        report.cost().events());
        };
    }

    /** A Java program shares the worker's heap, so more memory may mend its abort. */
    private Outcome aborted(String reason) {
        return start.endedAs(
                reason.contains("OutOfMemoryError") ? PointStatus.OUT_OF_MEMORY : PointStatus.ABORTED, reason);
    }

    private Outcome stopped(String where, long events) {
        boolean isOverTime = elapsedMs() >= stopAfterMs;
        // An attempt that has had all its time and got no further would be submitted for ever.
        if (saves && (events > savedEvents || !isOverTime)) {
            return start.endedAs(PointStatus.CUT_OFF, "cut off" + where + "; it goes on from its checkpoint next time");
        }
        return isOverTime ? timedOut(where) : start.endedAs(PointStatus.CUT_OFF, "stopped by a signal" + where);
    }

    private Outcome timedOut(String where) {
        return start.endedAs(PointStatus.TIMEOUT, Worker.overTime(start.grant().timeLimitMs()) + where);
    }

    private long elapsedMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }
}
