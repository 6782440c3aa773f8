package org.rankwarp.internal.simulator.files;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** Changes to a folder that logs, sweeps, archives and results all make. Callers put a failure in their own words. */
public final class Folders {
    /** Produces a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Folders() {}

    /**
     * Replaces a file in one step, by way of a draft in the same folder.
     *
     * @param durable whether the new file must outlive a crash of the computer
     * @param opening for the draft; without any, one that was left behind is overwritten
     */
    public static void replace(Path file, Path draft, boolean durable, Content content, OpenOption... opening)
            throws IOException {
        try {
            try (OutputStream out = Files.newOutputStream(draft, opening)) {
                content.writeTo(out);
            }
            if (durable) {
                force(draft);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (durable) {
            force(file.toAbsolutePath().resolveSibling("."));
        }
    }

    /** Makes a file, or a folder's list of names, outlive a crash of the computer. */
    public static void force(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        }
    }

    /** Follows no symbolic link, and is content if there is nothing to delete. */
    public static void deleteTree(Path top) throws IOException {
        if (!Files.exists(top, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
