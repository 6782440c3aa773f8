package org.rankwarp.internal.simulator.sweep;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.files.FolderLock;
import org.rankwarp.internal.simulator.settings.RunSettings;
import org.rankwarp.internal.simulator.sweep.local.LocalRunner;
import org.rankwarp.internal.simulator.sweep.local.Resources;
import org.rankwarp.internal.simulator.sweep.plan.Plan;
import org.rankwarp.internal.simulator.sweep.plan.Point;
import org.rankwarp.internal.simulator.sweep.plan.SweepFile;
import org.rankwarp.internal.simulator.sweep.point.SweepListener;
import org.rankwarp.internal.simulator.sweep.point.WorkerCommand;
import org.rankwarp.internal.simulator.sweep.slurm.SlurmRunner;
import org.rankwarp.internal.simulator.sweep.slurm.SlurmSettings;
import org.rankwarp.internal.simulator.sweep.store.Outcome;
import org.rankwarp.internal.simulator.sweep.store.ResultTable;
import org.rankwarp.internal.simulator.sweep.store.StoredSweep;
import org.rankwarp.internal.simulator.sweep.store.SweepFolder;

/** A validated sweep, which brings its folder up to date by running what is missing, here or on Slurm. */
public final class Sweep {
    private static final long LEAST_REFRESH_NS = 5_000_000_000L;
    private static final long FIRST_POLL_MS = 1000;
    private static final long LONGEST_POLL_MS = 60_000;
    private static final long NAP_MS = 100;
    private static final int MOST_FAILED_POLLS = 5;

    private final Plan plan;
    private final SlurmSettings slurmSettings;

    /**
     * How to run.
     *
     * @param workerMain the class that calls {@link Worker#work}
     * @param jobs the most points at once on this computer; 0 for one a core
     * @param waits whether to stay until Slurm has run all
     * @param retries whether failed points are forgotten first
     */
    public record Options(Path folder, String workerMain, int jobs, boolean onSlurm, boolean waits, boolean retries) {}

    /** A row of the table. */
    public record Row(String label, Outcome outcome) {}

    /** Validates every point. */
    public Sweep(Path file, RunSettings overrides) {
        SweepFile definition = SweepFile.read(file, overrides);
        slurmSettings = SlurmSettings.read(definition.whole().get("slurm"));
        plan = new Plan(definition);
    }

    public Plan plan() {
        return plan;
    }

    /** Returns the table's rows, as it was last written. */
    @SuppressWarnings("try") // The claim is only held.
    public List<Row> run(Options options, SweepListener listener) {
        SweepFolder folder = new SweepFolder(options.folder());
        StoredSweep stored = plan.storedIn(folder);
        WorkerCommand command = new WorkerCommand(options.workerMain());
        SlurmRunner slurm = new SlurmRunner(folder, plan.file(), slurmSettings, command);
        try (FolderLock claim = claim(folder)) {
            try {
                Set<String> live = slurm.collect(plan.points());
                if (!live.isEmpty() && !options.onSlurm()) {
                    throw new InputException(folder.path() + ": Slurm still has " + live.size()
                            + " of its points. Go on" + " with --slurm, or cancel their jobs first.");
                }
                stored.writeIndex();
                if (options.retries()) {
                    forgetFailures(folder, live);
                }
                if (options.onSlurm()) {
                    runOnSlurm(slurm, stored, live, options.waits(), listener);
                } else {
                    runHere(stored, command, options.jobs(), listener);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            Map<String, String> labels = plan.points().stream().collect(Collectors.toMap(Point::key, Point::label));
            List<Outcome> outcomes = ResultTable.write(stored);
            return IntStream.range(0, outcomes.size())
                    .mapToObj(i ->
                            new Row(labels.getOrDefault(stored.rows().get(i).key(), ""), outcomes.get(i)))
                    .toList();
        }
    }

    /** Creates the folder if need be, and refuses one whose files a sweep would destroy. */
    private static FolderLock claim(SweepFolder folder) {
        if (Files.exists(folder.index())) {
            StoredSweep.read(folder.path());
        } else if (Files.exists(folder.table())) {
            throw new InputException(
                    folder.table() + ": is not a sweep's, and would be overwritten; name another folder");
        }
        SweepFolder.createFolder(folder.path());
        return new FolderLock(folder.path(), FolderLock.Kind.SWEEP);
    }

    private void forgetFailures(SweepFolder folder, Set<String> live) {
        for (Point point : plan.points()) {
            if (!live.contains(point.key())
                    && folder.outcome(point.key()).status().isFailure()) {
                folder.writeOutcome(point.key(), Outcome.PENDING);
            }
        }
    }

    private void runHere(StoredSweep stored, WorkerCommand command, int jobs, SweepListener listener)
            throws InterruptedException {
        List<Point> missing = plan.points().stream()
                .filter(point -> !stored.folder().outcome(point.key()).status().isSettled())
                .toList();
        listener.begin(missing.size(), plan.points().size());
        if (!missing.isEmpty()) {
            Resources resources = Resources.atHand();
            new LocalRunner(stored.folder(), command, plan.file().timeLimitMs(), new Refreshing(stored, listener))
                    .run(missing, resources, jobs > 0 ? jobs : resources.cores());
        }
    }

    private void runOnSlurm(
            SlurmRunner slurm, StoredSweep stored, Set<String> queued, boolean waits, SweepListener listener)
            throws InterruptedException {
        Set<String> live = queued;
        for (long pollMs = FIRST_POLL_MS; ; pollMs = Math.min(LONGEST_POLL_MS, pollMs + pollMs / 8)) {
            Set<String> taken = live;
            int submitted;
            try {
                submitted = slurm.submit(
                        plan.points().stream()
                                .filter(point -> !taken.contains(point.key()))
                                .toList(),
                        listener);
            } finally {
                ResultTable.write(stored);
            }
            if (!waits || (submitted == 0 && live.isEmpty())) {
                return;
            }
            live = awaitNews(slurm, pollMs, listener);
            if (live == null) {
                return;
            }
        }
    }

    /** A busy controller often fails to answer, which must not end a wait of hours. Null if the listener says stop. */
    private @Nullable Set<String> awaitNews(SlurmRunner slurm, long pollMs, SweepListener listener)
            throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            for (long sleptMs = 0; sleptMs < attempt * pollMs; sleptMs += NAP_MS) {
                if (!listener.proceed()) {
                    return null;
                }
                Thread.sleep(NAP_MS);
            }
            try {
                return slurm.collect(plan.points());
            } catch (InputException e) {
                if (attempt == MOST_FAILED_POLLS) {
                    throw e;
                }
                listener.note(e.getMessage() + "; trying again.");
            }
        }
    }

    /** Keeps the table fresh while points run, in at most a twentieth of the time. */
    private static final class Refreshing implements SweepListener {
        private final StoredSweep stored;
        private final SweepListener listener;
        private long dueNanos = System.nanoTime();
        private boolean isStale = true;

        Refreshing(StoredSweep stored, SweepListener listener) {
            this.stored = stored;
            this.listener = listener;
        }

        @Override
        public boolean proceed() {
            long startNanos = System.nanoTime();
            if (isStale && startNanos - dueNanos >= 0) {
                ResultTable.write(stored);
                isStale = false;
                dueNanos = startNanos + Math.max(LEAST_REFRESH_NS, 20 * (System.nanoTime() - startNanos));
            }
            return listener.proceed();
        }

        @Override
        public void begin(int missing, int all) {
            listener.begin(missing, all);
        }

        @Override
        public void note(String text) {
            listener.note(text);
        }

        @Override
        public void ended(Point point, Outcome outcome) {
            isStale = true;
            listener.ended(point, outcome);
        }
    }
}
