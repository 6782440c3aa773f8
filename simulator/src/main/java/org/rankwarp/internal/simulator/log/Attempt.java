package org.rankwarp.internal.simulator.log;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.Status;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.checkpoint.PartReader;
import org.rankwarp.internal.kernel.checkpoint.PartWriter;
import org.rankwarp.internal.kernel.checkpoint.Saveable;
import org.rankwarp.internal.kernel.cluster.Agreement;
import org.rankwarp.internal.kernel.cluster.Cluster;
import org.rankwarp.internal.kernel.cluster.Slices;
import org.rankwarp.internal.kernel.engine.Pause;
import org.rankwarp.internal.kernel.engine.RunContext;
import org.rankwarp.internal.kernel.log.Narrator;
import org.rankwarp.internal.kernel.log.Selection;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.runtime.MpiModel;
import org.rankwarp.internal.simulator.files.FolderLock;
import org.rankwarp.internal.simulator.files.Folders;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.Recorder;

/**
 * Writes one run's share of a log, from its start or from a resumption to its end or its stop. With several processes,
 * each writes its own queues and its part of a checkpoint, and process 0 the rest.
 */
final class Attempt implements Recorder {
    /** How often the progress is noted. It tells readers of a killed run's log how far that is complete. */
    private static final long NOTE_EVERY_NS = 1_000_000_000;

    private static final Selection NOTHING = new Selection(0, 0, new long[0]);

    private final LogChoice choice;
    private final LogFolder folder;
    private final @Nullable FolderLock lock;
    private final @Nullable Cluster cluster;
    private final int process;
    private final Progress start;
    private final BooleanSupplier checkpointIsAskedFor;
    private final Map<Integer, WorkerQueue> workers = new TreeMap<>();
    private @Nullable WorkerQueue measuredQueue;
    private @Nullable MeasuredTimes measured;
    private @Nullable Saveable state;
    private BooleanSupplier hadAccident = () -> false;
    private int firstLp;
    private int lpLimit;
    private boolean isReplaying;
    private boolean wasStoppedInEngine;

    /** Whether the disk holds something to resume from, which only a file that is as safe may replace. */
    private boolean hasSavedWork;

    private Progress progress;
    private long lastNoteNs = System.nanoTime();
    private long lastCheckpointNs = lastNoteNs;

    /**
     * @param start what the log holds, which is also on the disk. Without a checkpoint, the run repeats that much.
     * @param lock closed with this; only process 0 has it
     */
    Attempt(LogChoice choice, @Nullable FolderLock lock, Progress start, Circumstances circumstances) {
        this.choice = choice;
        this.folder = new LogFolder(choice.folder());
        this.lock = lock;
        this.cluster = circumstances.cluster();
        this.process = cluster == null ? 0 : cluster.index();
        this.start = start;
        this.checkpointIsAskedFor = circumstances.checkpointIsAskedFor();
        progress = start;
        hasSavedWork = start.beforePs() > 0;
        isReplaying = start.checkpoint() == 0 && start.beforePs() > 0;
    }

    /** Before the run, in place of the log's own. */
    void replay(MeasuredTimes times) {
        measured = times;
    }

    @Override
    public RunContext attend(RunContext plain, MpiModel model, boolean repeatable) {
        Slices slices = plain.slices();
        firstLp = slices == null ? 0 : slices.firstOwnLp();
        lpLimit = slices == null ? model.lpCount() : slices.ownLpLimit();
        state = model.saveable();
        hadAccident = model::hadAccident;
        Narrator narrator = model.narrator();
        RunContext context = plain.pausingFor(this::paused);
        if (!repeatable) {
            measured = measured == null ? new MeasuredTimes(folder, start) : measured;
            model.measureThrough(measured);
            measuredQueue = queueOf(LogFolder.MEASURED, 0, narrator);
        }
        if (choice.keepsEvents() || state == null) {
            context = context.committingTo(
                    worker -> workers.computeIfAbsent(worker, _ -> queueOf(LogFolder.EVENTS, worker, narrator)));
        }
        if (start.checkpoint() == 0) {
            return context;
        }
        PartReader.Target target = new PartReader.Target(
                Objects.requireNonNull(state), model.eventLayout(), firstLp, lpLimit, start.beforePs());
        return context.from(pending -> {
            PartReader.restore(folder.wholeParts(start.checkpoint()), target, pending);
            return start.events();
        });
    }

    @Override
    public void finish(RunReport report, boolean perRank) {
        boolean isOver = report.status() != Status.INTERRUPTED && !hadAccident.getAsBoolean();
        if (isOver) {
            endReplay(Time.NEVER);
            progress = seal(Time.NEVER, report.cost().events(), false);
        } else if (!wasStoppedInEngine && state != null) {
            // The stop came after the last event, while the workload's values were being reduced.
            paused(new Pause(Time.NEVER, report.cost().events(), true, _ -> {}));
        }
        if (isReplaying) {
            return;
        }
        // A short run does not wait for the disk. It has nothing there that a crash could take from it.
        boolean durable = hasSavedWork || !isOver;
        progress = closeQueues(progress, durable);
        if (process == 0) {
            folder.writeProgress(isOver ? progress.endedBy(writeResult(report, perRank, durable)) : progress, durable);
            folder.deleteAllBut(isOver ? progress.withCheckpoint(0) : progress);
        }
    }

    @Override
    public void close() {
        try (lock) {
            allQueues().forEach(WorkerQueue::close);
        }
    }

    private WorkerQueue queueOf(String kind, int worker, Narrator narrator) {
        Path path = folder.path().resolve(LogFolder.queueName(kind, start.attempt(), process, worker));
        return new WorkerQueue(
                path,
                narrator,
                choice.keepsEvents() ? choice.selection() : NOTHING,
                isReplaying ? start.beforePs() : 0);
    }

    private List<WorkerQueue> allQueues() {
        List<WorkerQueue> all = new ArrayList<>(workers.values());
        if (measuredQueue != null) {
            all.add(measuredQueue);
        }
        return all;
    }

    private void paused(Pause pause) {
        wasStoppedInEngine |= pause.stopping();
        if (hadAccident.getAsBoolean()) {
            return;
        }
        endReplay(pause.timePs());
        if (isReplaying || (pause.timePs() == Time.NEVER && !pause.stopping())) {
            return;
        }
        long nowNs = System.nanoTime();
        boolean isAsked = checkpointIsAskedFor.getAsBoolean();
        boolean saves = Agreement.any(
                cluster, isAsked || pause.stopping() || nowNs - lastCheckpointNs >= choice.checkpointEveryNs());
        if (!saves && !Agreement.any(cluster, nowNs - lastNoteNs >= NOTE_EVERY_NS)) {
            return;
        }
        // A program is resumed from its progress, so that must be as safe as a checkpoint.
        boolean durable = saves || state == null;
        Progress sealed = seal(pause.timePs(), pause.events(), durable);
        progress = saves && state != null ? writeCheckpoint(state, pause, sealed) : sealed;
        if (process == 0) {
            folder.writeProgress(progress, durable || hasSavedWork);
            if (progress.checkpoint() != sealed.checkpoint()) {
                Disk.deleteTree(folder.checkpoint(sealed.checkpoint()));
            }
        }
        hasSavedWork |= durable;
        lastNoteNs = System.nanoTime();
        lastCheckpointNs = saves ? lastNoteNs : lastCheckpointNs;
    }

    /** Once a run that is repeated has passed the end of the log, holds it against that. */
    private void endReplay(long timePs) {
        if (!isReplaying || timePs < start.beforePs()) {
            return;
        }
        if (workers.values().stream().mapToLong(WorkerQueue::replayedHash).sum() != start.eventHash()) {
            throw new InputException(folder.path() + ": run again, the program did not do what the log holds. It may"
                    + " depend on the date, on random numbers, on the working folder or on files that have changed. The"
                    + " log is as it was; 'rankwarp log verify' names the first difference among its events.");
        }
        isReplaying = false;
    }

    /** Writes out all events, which are those before that time. */
    private Progress seal(long timePs, long events, boolean durable) {
        if (measured != null && measuredQueue != null) {
            measured.drainFresh(measuredQueue::add);
        }
        Map<String, Progress.Queue> queues = new TreeMap<>(start.queues());
        for (Slot slot : slots()) {
            WorkerQueue own = slot.kind().equals(LogFolder.EVENTS) ? workers.get(slot.worker()) : measuredQueue;
            long[] batches = Agreement.gather(cluster, own == null ? 0 : own.flush(durable));
            for (int owner = 0; owner < batches.length; owner++) {
                if (batches[owner] > 0) {
                    queues.put(nameOf(slot, owner), new Progress.Queue((int) batches[owner], Progress.Queue.OPEN));
                }
            }
        }
        long freshHash = Agreement.sum(
                cluster,
                workers.values().stream().mapToLong(WorkerQueue::freshHash).sum());
        return new Progress(
                start.attempt(), timePs, events, start.eventHash() + freshHash, queues, progress.checkpoint(), null);
    }

    private Progress closeQueues(Progress sealed, boolean durable) {
        allQueues().forEach(WorkerQueue::close);
        Map<String, Progress.Queue> queues = new TreeMap<>(sealed.queues());
        for (Slot slot : slots()) {
            String own = nameOf(slot, process);
            if (durable && queues.containsKey(own)) {
                folder.forceQueue(own);
            }
            long[] checksums = Agreement.gather(cluster, queues.containsKey(own) ? folder.checksumOfQueue(own) : 0);
            for (int owner = 0; owner < checksums.length; owner++) {
                long checksum = checksums[owner];
                queues.computeIfPresent(
                        nameOf(slot, owner), (_, queue) -> new Progress.Queue(queue.batches(), checksum));
            }
        }
        return sealed.withQueues(queues);
    }

    private Progress writeCheckpoint(Saveable model, Pause pause, Progress sealed) {
        Progress saved = sealed.withCheckpoint(sealed.checkpoint() + 1);
        Path place = folder.checkpoint(saved.checkpoint());
        try {
            Files.createDirectories(place);
            PartWriter.write(folder.part(saved.checkpoint(), process), model, firstLp, lpLimit, pause);
        } catch (IOException e) {
            throw StorageException.cannotWrite(place, e);
        } catch (StorageException e) {
            Disk.deleteTree(folder.part(saved.checkpoint(), process));
            throw e;
        }
        long parts = Agreement.sum(cluster, 1);
        if (process == 0) {
            Map<String, Object> summary = saved.toFields();
            summary.put("parts", parts);
            SealedFile.write(folder.checkpointSummary(saved.checkpoint()), summary, true);
        }
        return saved;
    }

    private Progress.Ending writeResult(RunReport report, boolean perRank, boolean durable) {
        try {
            ByteArrayOutputStream document = new ByteArrayOutputStream();
            report.writeJson(document, perRank);
            Files.write(folder.result(), document.toByteArray());
            if (durable) {
                Folders.force(folder.result());
            }
            return new Progress.Ending(
                    report.status(),
                    report.digest(),
                    report.tools().hasErrors(),
                    SealedFile.checksum(document.toByteArray()));
        } catch (IOException e) {
            throw StorageException.cannotWrite(folder.result(), e);
        }
    }

    /** A queue that any of the processes may have. */
    private record Slot(String kind, int worker) {}

    private List<Slot> slots() {
        long mostWorkers =
                Arrays.stream(Agreement.gather(cluster, workers.size())).max().orElse(0);
        List<Slot> slots = new ArrayList<>(List.of(new Slot(LogFolder.MEASURED, 0)));
        for (int worker = 0; worker < mostWorkers; worker++) {
            slots.add(new Slot(LogFolder.EVENTS, worker));
        }
        return slots;
    }

    private String nameOf(Slot slot, int owner) {
        return LogFolder.queueName(slot.kind(), start.attempt(), owner, slot.worker());
    }
}
