package org.rankwarp.internal.workloads.trace;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.Sha256;
import org.rankwarp.internal.input.TextFiles;

/**
 * The SHA-256 of a trace's files, one after another. Only a result document shows it, and it takes longer than the
 * scan, so a thread of its own works it out while the run lasts. A pipe is hashed as it is read.
 */
final class TraceHash implements Runnable {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final String UNAVAILABLE = "unavailable";

    private final List<Path> files = new ArrayList<>();
    private final CompletableFuture<String> result = new CompletableFuture<>();
    private @Nullable MessageDigest ofPipe;

    /** Opens the file that the user named. */
    InputStream openFirst(Path file) throws IOException {
        if (!TextFiles.canBeReadOnlyOnce(file)) {
            files.add(file);
            return TextFiles.open(file);
        }
        ofPipe = Sha256.newDigest();
        return TextFiles.textOf(new DigestInputStream(new FileInputStream(file.toFile()), ofPipe), file);
    }

    /** Begins to hash, once the first file has been read. */
    void start(List<Path> listed) {
        files.addAll(listed);
        Thread thread = new Thread(this, "rankwarp-hash");
        thread.setDaemon(true);
        thread.start();
    }

    String await() {
        return result.join();
    }

    @Override
    public void run() {
        try {
            result.complete(hash());
        } catch (IOException removedMeanwhile) {
            result.complete(UNAVAILABLE);
        } finally {
            result.complete(UNAVAILABLE);
        }
    }

    private String hash() throws IOException {
        MessageDigest digest = ofPipe == null ? Sha256.newDigest() : ofPipe;
        byte[] buffer = new byte[BUFFER_BYTES];
        for (Path file : files) {
            if (TextFiles.canBeReadOnlyOnce(file)) {
                return UNAVAILABLE;
            }
            try (InputStream bytes = Files.newInputStream(file)) {
                for (int read = bytes.read(buffer); read >= 0; read = bytes.read(buffer)) {
                    digest.update(buffer, 0, read);
                }
            }
        }
        boolean isOneFile = files.size() == (ofPipe == null ? 1 : 0);
        return (isOneFile ? Sha256.LABEL : "sha256-with-listed-files:") + Sha256.hex(digest);
    }
}
