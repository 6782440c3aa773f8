package org.rankwarp.internal.workloads.java.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;

/** A program's class files and resources, as the user gave them. Thread-safe. */
public final class ProgramFiles implements AutoCloseable {
    private final Map<String, byte[]> compiled;

    /** Only finds files, which it does as {@code java} would, with manifests' class paths and versioned entries. */
    private final URLClassLoader finder;

    /**
     * @param compiled class files by binary name ({@code a.B$C}), which come before the class path
     * @param classPath folders, jars, and {@code folder/*} for all jars in a folder
     */
    public ProgramFiles(Map<String, byte[]> compiled, List<Path> classPath) {
        this.compiled = Map.copyOf(compiled);
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            try {
                for (Path path : expanded(entry)) {
                    urls.add(checkedUrl(path));
                }
            } catch (IOException e) {
                throw new InputException("class path entry " + entry + " is not a folder or a readable jar", e);
            }
        }
        this.finder = new URLClassLoader(urls.toArray(new URL[0]), null);
    }

    public byte @Nullable [] classFile(String binaryName) {
        byte[] bytes = compiled.get(binaryName);
        URL url = bytes == null ? resource(binaryName.replace('.', '/') + ".class") : null;
        if (url == null) {
            return bytes;
        }
        try (InputStream in = open(url)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new InputException("cannot read " + url + ": " + e.getMessage(), e);
        }
    }

    @Nullable
    URL resource(String name) {
        return finder.findResource(name);
    }

    Enumeration<URL> resources(String name) throws IOException {
        return finder.findResources(name);
    }

    @Override
    public void close() {
        try {
            finder.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM's cache of jars would serve a later simulation a file that has since been rebuilt. */
    private static InputStream open(URL url) throws IOException {
        var connection = url.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }

    /** The folders and jars that a class path stands for. */
    public static List<Path> expanded(List<Path> classPath) {
        List<Path> paths = new ArrayList<>();
        for (Path entry : classPath) {
            try {
                paths.addAll(expanded(entry));
            } catch (IOException e) {
                throw new InputException("class path entry " + entry + " is not in a readable folder", e);
            }
        }
        return paths;
    }

    private static List<Path> expanded(Path entry) throws IOException {
        if (!entry.endsWith("*")) {
            return List.of(entry);
        }
        try (Stream<Path> files = Files.list(entry.resolveSibling("."))) {
            return files.filter(
                            file -> file.toString().transform(LetterCase.LOWER).endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    private static URL checkedUrl(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new InputException("class path entry " + path + " does not exist");
        }
        if (!Files.isDirectory(path)) {
            new JarFile(path.toFile()).close();
        }
        return path.toUri().toURL();
    }
}
