package org.rankwarp.internal.simulator.result;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.rankwarp.internal.input.InputException;

/** A file that is written whole or not at all, in a place that was checked before the work began. */
public final class OutputFile {
    /** Produces the file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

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

    public void write(Content content) {
        try {
            if (isStream()) {
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
            } else {
                replace(target(), content);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private static void replace(Path target, Content content) throws IOException {
        Path draft = draftOf(target);
        try {
            try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
                content.writeTo(out);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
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
