package org.rankwarp.internal.simulator.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.TextFiles;

/** The right to write to a folder. The operating system takes it back however its holder ends. */
public final class FolderLock implements AutoCloseable {
    /** Closing any channel to a file drops the whole process's lock on it, so a second one must not even be opened. */
    private static final Set<Path> HELD_IN_THIS_JVM = ConcurrentHashMap.newKeySet();

    private final Path file;
    private @Nullable FileChannel channel;

    /** Whose folder it is. */
    public enum Kind {
        LOG("lock", "log", "another run is writing to this log"),
        SWEEP("sweep.lock", "sweep", "another sweep is writing to this folder");

        private final String fileName;
        private final String noun;
        private final String refusal;

        Kind(String fileName, String noun, String refusal) {
            this.fileName = fileName;
            this.noun = noun;
            this.refusal = refusal;
        }

        public String fileName() {
            return fileName;
        }

        public InputException inUse(Path folder) {
            return new InputException(folder + ": " + refusal);
        }
    }

    public FolderLock(Path folder, Kind kind) {
        try {
            file = folder.toRealPath().resolve(kind.fileName);
        } catch (IOException e) {
            throw TextFiles.cannotRead(folder, e);
        }
        if (!HELD_IN_THIS_JVM.add(file)) {
            throw kind.inUse(folder);
        }
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                close();
                throw kind.inUse(folder);
            }
        } catch (IOException | OverlappingFileLockException e) {
            close();
            throw new InputException(
                    file + ": cannot be locked (" + e + "). A " + kind.noun + " needs a folder that can be written,"
                            + " on a file system with locks; Lustre has them when mounted with 'flock'.",
                    e);
        }
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw new InputException(file + ": cannot be unlocked: " + e.getMessage(), e);
        } finally {
            HELD_IN_THIS_JVM.remove(file);
        }
    }
}
