package org.rankwarp.internal.simulator.result;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.files.Folders;

/** A file that is written whole or not at all, in a place that was checked before the work began. */
public final class OutputFile {
    private final Path file;

    private OutputFile(Path file) {
        this.file = file;
    }

    /** Refuses a file that could not be written, so that a long run does not end with nowhere to put its result. */
    public static OutputFile checked(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": cannot be written: it is a directory");
        }
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw new InputException(file + ": cannot be written: permission denied");
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new InputException(file + ": cannot be written: the folder " + folder + " does not exist");
        }
        OutputFile output = new OutputFile(file);
        try {
            if (!output.isStream()) {
                Files.delete(Files.createFile(draftOf(output.target())));
            }
        } catch (IOException e) {
            throw output.cannotWrite(e);
        }
        return output;
    }

    public void write(Folders.Content content) {
        try {
            if (isStream()) {
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
            } else {
                Path target = target();
                Folders.replace(target, draftOf(target), false, content, StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    /** A pipe or a device has to be written in place. */
    private boolean isStream() {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    /** A symbolic link is written through, not replaced. */
    private Path target() throws IOException {
        return Files.exists(file) ? file.toRealPath() : file;
    }

    private static Path draftOf(Path target) {
        return target.resolveSibling(".rankwarp-" + Long.toHexString(System.nanoTime()) + ".part");
    }

    private InputException cannotWrite(IOException cause) {
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new InputException(file + ": cannot be written: " + reason, cause);
    }
}
