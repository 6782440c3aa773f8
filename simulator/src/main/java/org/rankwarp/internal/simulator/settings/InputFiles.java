package org.rankwarp.internal.simulator.settings;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.rankwarp.internal.input.Sha256;
import org.rankwarp.internal.input.TextFiles;

/**
 * The files that a run has read. Small files are copied at once, since people edit them while a run lasts, but hashed
 * only on demand, since the JDK's hashes are slow to load. Immutable.
 */
public final class InputFiles {
    private final Map<String, Supplier<String>> hashByPath;

    private InputFiles(Map<String, Supplier<String>> hashByPath) {
        this.hashByPath = hashByPath;
    }

    public static InputFiles none() {
        return new InputFiles(Map.of());
    }

    /** Adds a small file. A pipe is left out, as it cannot be read a second time. */
    public InputFiles with(Path file) {
        if (!Files.isRegularFile(file)) {
            return this;
        }
        try {
            byte[] content = Files.readAllBytes(file);
            return with(file, () -> sha256(content));
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    /** Adds a file whose reader has hashed it. */
    public InputFiles with(Path file, Supplier<String> hash) {
        Map<String, Supplier<String>> more = new LinkedHashMap<>(hashByPath);
        more.put(absolute(file), hash);
        return new InputFiles(more);
    }

    /** Adds what was read from a folder or an archive, under one hash. */
    public InputFiles withParts(Path container, List<byte[]> parts) {
        return with(container, () -> {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            parts.forEach(all::writeBytes);
            return sha256(all.toByteArray());
        });
    }

    /** Each file's absolute path, with its hash as {@code algorithm:digits}. */
    public Map<String, String> hashes() {
        Map<String, String> hashes = new LinkedHashMap<>();
        hashByPath.forEach((path, hash) -> hashes.put(path, hash.get()));
        return hashes;
    }

    /** The name that finds the file from any folder. */
    public static String absolute(Path file) {
        try {
            // Dropping '..' by the text alone would go wrong behind a symbolic link.
            return file.toRealPath().toString();
        } catch (IOException notAPlainFile) {
            return file.toAbsolutePath().toString();
        }
    }

    private static String sha256(byte[] content) {
        return Sha256.LABEL + Sha256.hex(content);
    }
}
