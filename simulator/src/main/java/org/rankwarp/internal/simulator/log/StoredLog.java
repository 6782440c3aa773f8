package org.rankwarp.internal.simulator.log;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.cluster.Cluster;
import org.rankwarp.internal.kernel.log.EventSet;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.mpi.narration.EventTexts;
import org.rankwarp.internal.mpi.narration.MpiNarrator;
import org.rankwarp.internal.simulator.result.RunDescription;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** A log that is opened for reading. Whatever is wrong with it is a {@link StorageException} that names the file. */
final class StoredLog {
    /** The settings that change what a run costs, and never its result. */
    private static final String[] MEANS = {"engine", "threads", "backend", "device"};

    final LogFolder folder;
    final Manifest manifest;
    final LogChoice choice;
    final Progress progress;

    StoredLog(Path path) {
        this(path, false);
    }

    /** @param afresh for one who gives up all but the manifest, so that the progress may be damaged too */
    StoredLog(Path path, boolean afresh) {
        folder = new LogFolder(path);
        manifest = Manifest.read(path);
        choice = LogChoice.of(path, manifest.log());
        progress = afresh ? progressIfWhole() : folder.readProgress();
    }

    private Progress progressIfWhole() {
        try {
            return folder.readProgress();
        } catch (StorageException damaged) {
            return Progress.NONE;
        }
    }

    EventSet events(boolean withTails) {
        return folder.open(LogFolder.EVENTS, MpiNarrator.FIELD_COUNT, progress, withTails);
    }

    String describe(long[] event, boolean asCsv) {
        EventTexts texts = new EventTexts(manifest.collectives());
        try {
            return asCsv ? texts.csv(event) : texts.sentence(event);
        } catch (InputException unplaced) {
            throw new InputException(folder.path() + ": " + unplaced.getMessage(), unplaced);
        }
    }

    void requireEvents() {
        if (!choice.keepsEvents()) {
            throw new InputException(folder.path() + ": holds checkpoints alone, since log.events was false");
        }
    }

    /** Reads every byte that counts, and returns how many events there are. */
    long requireWhole(Progress upTo) {
        long[] count = new long[1];
        try (EventSet events = folder.open(LogFolder.EVENTS, MpiNarrator.FIELD_COUNT, upTo, false);
                EventSet measured = folder.open(LogFolder.MEASURED, MeasuredTimes.FIELD_COUNT, upTo, false)) {
            count[0] = events.requireWhole();
            measured.requireWhole();
        }
        folder.requireQueuesUnchanged(upTo);
        if (upTo.checkpoint() > 0) {
            requireWholeCheckpoint(upTo.checkpoint());
        }
        if (upTo.ending() != null) {
            folder.readResult(upTo.ending());
        }
        return count[0];
    }

    private void requireWholeCheckpoint(int number) {
        try {
            folder.wholeParts(number);
        } catch (StorageException e) {
            // A run that is still writing deletes a checkpoint once it has named the next.
            if (folder.readProgress().checkpoint() == number) {
                throw e;
            }
        }
    }

    /** The log's run, by other means if the user names any. Its inputs must be what they were. */
    PreparedRun prepare(RunSettings means, @Nullable Cluster cluster) {
        for (String key : means.tree().keys()) {
            if (!List.of(MEANS).contains(key)) {
                throw means.tree()
                        .get(key)
                        .error("a logged run cannot be changed; only its engine, threads and back end can");
            }
        }
        Setting stored = manifest.settings();
        stored = stored.without("engine")
                .overriddenBy(stored.get("engine").without("redo_every_event").placedAt("engine"));
        PreparedRun run = PreparedRun.of(new RunSettings(stored, InputFiles.none()).overriddenBy(means), cluster);
        manifest.requireSameInputs(run.description().inputs().hashes());
        RunDescription.MachineUsed machine = run.description().machine();
        if (machine != null) {
            manifest.requireSameMachine(machine);
        }
        return run;
    }
}
