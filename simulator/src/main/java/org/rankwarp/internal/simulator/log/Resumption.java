package org.rankwarp.internal.simulator.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.Status;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.cluster.Agreement;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.simulator.cluster.SameInput;
import org.rankwarp.internal.simulator.files.FolderLock;
import org.rankwarp.internal.simulator.result.Version;
import org.rankwarp.internal.simulator.run.Limits;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** A logged run that is about to go on. It holds the log's lock until it is closed. */
public final class Resumption implements AutoCloseable {
    private static final String EVERY = "checkpoint_every";

    private final @Nullable FolderLock lock;
    private final StoredLog log;
    private final Circumstances around;
    private final LogChoice choice;
    private final @Nullable PreparedRun run;
    private final Progress start;

    /** A run that has nothing left to do. */
    public record Ended(Status status, String digest, boolean checkerErrors, byte[] document) {}

    private Resumption(
            Path folder, RunSettings means, Circumstances around, @Nullable FolderLock lock, boolean afresh) {
        this.lock = lock;
        this.around = around;
        Agreement.barrier(around.cluster());
        log = new StoredLog(folder, afresh);
        if (around.cluster() != null) {
            // A node may see a stale copy, and would go on from another checkpoint than the rest.
            Progress seen = log.progress;
            SameInput.require(
                    around.cluster(),
                    "the progress of " + folder,
                    List.of(seen.attempt(), seen.checkpoint(), seen.beforePs(), seen.events(), seen.ending() == null)
                            .toString());
        }
        Setting ofLog = means.tree().get(LogChoice.LOG);
        ofLog.requireKnownKeys(EVERY);
        choice = LogChoice.of(folder, ofLog.isPresent() ? log.manifest.log().overriddenBy(ofLog) : log.manifest.log());
        run = log.progress.ending() != null && !afresh
                ? null
                : log.prepare(new RunSettings(means.tree().without(LogChoice.LOG), means.inputs()), around.cluster());
        if (run != null && lock == null && around.isFirstProcess()) {
            throw FolderLock.Kind.LOG.inUse(folder);
        }
        start = afresh ? Progress.NONE : startingPoint();
        if (around.isFirstProcess()) {
            log.requireWhole(start);
        }
    }

    /**
     * Reads and checks the log and the run's inputs, and changes nothing.
     *
     * @param means settings of the engine, the threads, the back end and the interval between checkpoints
     * @param afresh gives up all events and checkpoints, as when they are damaged
     */
    public static Resumption of(Path folder, RunSettings means, Circumstances around, boolean afresh) {
        return Limits.within(() -> {
            Manifest.read(folder);
            // The log of a run that has ended is only read, and may lie where nothing can be written.
            boolean writes = afresh || new LogFolder(folder).readProgress().ending() == null;
            FolderLock lock = writes && around.isFirstProcess() ? new FolderLock(folder, FolderLock.Kind.LOG) : null;
            try {
                return new Resumption(folder, means, around, lock, afresh);
            } catch (RuntimeException e) {
                if (lock != null) {
                    lock.close();
                }
                throw e;
            }
        });
    }

    public Optional<Ended> ended() {
        Progress.Ending ending = start.ending();
        return ending == null
                ? Optional.empty()
                : Optional.of(new Ended(
                        ending.status(),
                        ending.digest(),
                        ending.checkerErrors(),
                        Limits.within(() -> log.folder.readResult(ending))));
    }

    /**
     * Hands over the run, which must not have ended. Whether the records of a checkpoint agree with each other shows
     * only as it goes on, so a failure then names the checkpoint.
     */
    public <T> T goOn(Function<PreparedRun, T> simulation) {
        try {
            return simulation.apply(run());
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            if (start.checkpoint() == 0) {
                throw e;
            }
            throw new InputException(
                    log.folder.checkpoint(start.checkpoint()) + ": the run failed as it went on from here: " + e
                            + Stream.of(e.getStackTrace())
                                    .limit(1)
                                    .map(frame -> " at " + frame)
                                    .findAny()
                                    .orElse("")
                            + "\n'rankwarp resume --from-start' does without the checkpoint. Unless that was altered,"
                            + " this is a defect in rankwarp; please report it.",
                    e);
        }
    }

    public PreparedRun run() {
        return Objects.requireNonNull(run).recordedBy(() -> {
            Progress next = start.inAttempt(log.progress.attempt() + 1);
            Agreement.barrier(around.cluster());
            if (around.isFirstProcess()) {
                log.folder.writeProgress(next, true);
                log.folder.deleteAllBut(next);
                Disk.deleteTree(log.folder.result());
            }
            Agreement.barrier(around.cluster());
            return new Attempt(choice, null, next, around);
        });
    }

    /** How many events lie before the point that it goes on from. */
    public long savedEvents() {
        return start.events();
    }

    /** What resuming will do, for the user. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        String reached = (start.beforePs() == Time.NEVER ? "the last event" : Quantities.formatTime(start.beforePs()))
                + ", after " + Quantities.formatCount(start.events()) + " events";
        if (run != null && run.description().isProgram()) {
            notes.add("a program's stack cannot be saved, so it runs again from the start, and prints again"
                    + (start.beforePs() == 0 ? "" : "; it is checked against the log up to " + reached));
        } else if (start.checkpoint() == 0) {
            notes.add("there is no checkpoint to go on from, so the run starts again");
        } else {
            notes.add("going on from the checkpoint at " + reached);
        }
        if (!log.manifest.version().equals(Version.current())) {
            notes.add("the log was begun by rankwarp " + log.manifest.version() + ", and this is " + Version.current());
        }
        return notes;
    }

    @Override
    public void close() {
        if (lock != null) {
            lock.close();
        }
    }

    private Progress startingPoint() {
        if (run == null || run.description().isProgram()) {
            return log.progress;
        }
        int number = log.progress.checkpoint();
        if (number == 0) {
            return Progress.NONE;
        }
        Progress saved = Progress.of(SealedFile.read(log.folder.checkpointSummary(number)));
        // Queues that were closed after the checkpoint have gained a checksum of all their bytes.
        Map<String, Progress.Queue> queues = new TreeMap<>(saved.queues());
        queues.replaceAll((name, queue) -> new Progress.Queue(
                queue.batches(), log.progress.queues().getOrDefault(name, queue).checksum()));
        return saved.withQueues(queues);
    }
}
