package org.rankwarp.internal.simulator.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.cluster.Agreement;
import org.rankwarp.internal.kernel.log.ChronicleQueues;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.simulator.files.FolderLock;
import org.rankwarp.internal.simulator.result.RunDescription;
import org.rankwarp.internal.simulator.result.Version;
import org.rankwarp.internal.simulator.run.Limits;
import org.rankwarp.internal.simulator.run.Recorder;

/** Begins a log, in a folder that holds nothing. */
public final class NewLog {
    private NewLog() {}

    /** For a command that works on with a log after SIGTERM. Call it before that signal is handled. */
    public static void prepareForSignals() {
        Limits.within(() -> {
            ChronicleQueues.loadBeforeAnySignal();
            return true;
        });
    }

    /** Refuses a folder that a log cannot be begun in, and changes nothing. */
    public static void requireVacant(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException(folder + ": expected a folder for the log, but this is a file");
        }
        List<String> names = new ArrayList<>(Disk.namesIn(folder));
        if (names.contains(Manifest.FILE)) {
            throw new InputException(
                    folder + ": holds a log already, and none is ever overwritten. Go on with 'rankwarp" + " resume "
                            + folder + "', delete it, or name another folder.");
        }
        // A run that was killed at its very start leaves no more than these.
        names.removeAll(List.of(FolderLock.Kind.LOG.fileName(), Manifest.FILE + ".part"));
        if (!names.isEmpty()) {
            throw new InputException(
                    folder + ": a log needs a new or empty folder, but this holds " + names.getFirst());
        }
    }

    public static Recorder begin(LogChoice choice, RunDescription run, Workload workload, Circumstances around) {
        RunDescription.MachineUsed machine = run.machine();
        Manifest manifest = new Manifest(
                Version.current(),
                run.ranks(),
                run.settings(),
                run.inputs().hashes(),
                machine == null ? Setting.empty() : machine.values(),
                choice.given(),
                workload.contextNames());
        return begin(choice, manifest, around);
    }

    static Attempt begin(LogChoice choice, Manifest manifest, Circumstances around) {
        Progress start = Progress.NONE.inAttempt(1);
        // No process may find the folder taken by another of the same run.
        Agreement.barrier(around.cluster());
        FolderLock lock = around.isFirstProcess() ? create(choice.folder(), manifest, start) : null;
        try {
            Agreement.barrier(around.cluster());
            if (!around.isFirstProcess()) {
                requireShared(choice.folder());
            }
            return new Attempt(choice, lock, start, around);
        } catch (RuntimeException e) {
            if (lock != null) {
                lock.close();
            }
            throw e;
        }
    }

    /** On each node's own disk, the parts of a checkpoint would be written without a fault, and never be read. */
    private static void requireShared(Path folder) {
        // A network file system may remember that the folder was absent, until it is asked to make it.
        makeFolder(folder);
        if (!Disk.namesIn(folder).contains(Manifest.FILE)) {
            throw new InputException(folder.toAbsolutePath() + ": the log that process 0 has begun is not here;"
                    + " expected a folder that all nodes share");
        }
    }

    private static void makeFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw StorageException.cannotWrite(folder, e);
        }
    }

    private static FolderLock create(Path folder, Manifest manifest, Progress start) {
        requireVacant(folder);
        makeFolder(folder);
        FolderLock lock = new FolderLock(folder, FolderLock.Kind.LOG);
        try {
            requireVacant(folder);
            manifest.write(folder);
            new LogFolder(folder).writeProgress(start, false);
            return lock;
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }
}
