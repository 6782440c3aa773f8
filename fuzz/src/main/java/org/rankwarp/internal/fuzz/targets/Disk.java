package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Files and resources, without checked exceptions. */
public final class Disk {
    private Disk() {}

    public static Path write(Path file, byte[] bytes) {
        try {
            Files.createDirectories(file.resolveSibling(""));
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All files below a folder, by their paths from there. */
    static Map<Path, byte[]> readTree(Path folder) {
        Map<Path, byte[]> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            all.filter(Files::isRegularFile).forEach(file -> files.put(folder.relativize(file), read(file)));
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes the folder hold those files and no others. */
    static void writeTree(Path folder, Map<Path, byte[]> files) {
        try (Stream<Path> all = Files.walk(Files.createDirectories(folder))) {
            for (Path old : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(old);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.forEach((name, bytes) -> write(folder.resolve(name), bytes));
    }

    static byte[] resource(String name) {
        try (InputStream in = Objects.requireNonNull(Disk.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The texts of a resource, in which a line of four equals signs parts them. */
    static List<byte[]> seeds(String target) {
        return Stream.of(new String(resource(target + ".txt"), UTF_8).split("====\n", -1))
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    /** The lines of a resource. */
    static List<byte[]> shortSeeds(String target) {
        return new String(resource(target + ".txt"), UTF_8)
                .lines()
                .map(line -> line.getBytes(UTF_8))
                .toList();
    }

    static byte[] gzipped(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
