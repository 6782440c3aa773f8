package org.rankwarp.internal.nativempi.build;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Sha256;

/** The built library and the supervisor, in a folder of the user's cache that is named after all that went into it. */
public record DropIn(Path folder, boolean hasFortran) {
    private static final List<String> SONAMES = List.of("libmpich.so.12", "libmpi.so.12");

    /** Preloaded only when buffers are checked, since it stands in front of the allocator. */
    public static final String INSPECTION = "librankwarp-inspect.so";

    /** The functions are only a dependency of those, so that a tool which a program links comes before them. */
    private static final String ENTRIES = "librankwarp-mpi.so";

    private static final String SUPERVISOR = "rankwarp-supervisor";
    private static final List<String> SOURCES = List.of(
            "wire.h",
            "shim.h",
            "local.h",
            "channel.c",
            "timeline.c",
            "clocks.c",
            "sleeps.c",
            "local.c",
            "inspect.h",
            "inspect.c",
            "blocks.c",
            "supervisor.c");
    private static final String LIBRARY =
            "-shared -fPIC -fvisibility=hidden -Wl,--no-as-needed,--disable-new-dtags,-rpath,$ORIGIN ";
    private static final List<String> STEPS = List.of(
            LIBRARY + "-O0 -w -o " + ENTRIES + " -Wl,-soname," + ENTRIES + " entries.c",
            LIBRARY + "-O2 -o libmpich.so.12 -Wl,-soname,libmpich.so.12 channel.c timeline.c clocks.c sleeps.c local.c "
                    + ENTRIES + " -pthread -ldl",
            LIBRARY + "-o libmpi.so.12 -Wl,-soname,libmpi.so.12 libmpich.so.12",
            LIBRARY + "-O2 -static-libgcc -o " + INSPECTION + " inspect.c blocks.c -pthread -ldl",
            "-O2 -o " + SUPERVISOR + " supervisor.c");

    /** Builds it unless an earlier run has. Throws an InputException that says what to install. */
    public static DropIn obtain(Map<String, String> environment) {
        return obtain(environment, false);
    }

    /** Fortran's part takes as long to build as all the rest, and every rank would have to load it. */
    public static DropIn obtain(Map<String, String> environment, boolean hasFortran) {
        Toolchain tools = Toolchain.find(environment);
        Path cache = cacheFolder(environment);
        try {
            Map<String, byte[]> sources = sources();
            List<String> steps = new ArrayList<>(STEPS);
            if (hasFortran) {
                sources.putAll(FortranLibrary.sources());
                steps.addAll(FortranLibrary.steps(LIBRARY, ENTRIES));
            }
            Path folder = cache.resolve("native-" + key(sources, steps, tools));
            if (!Files.isDirectory(folder)) {
                build(sources, steps, tools, folder);
            }
            return new DropIn(folder, hasFortran);
        } catch (IOException e) {
            throw new InputException(
                    "cannot build the library for native programs in " + cache + " (" + e
                            + "); XDG_CACHE_HOME chooses another place",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException("interrupted while building the library for native programs", e);
        }
    }

    /** Preloaded, these keep MPICH's own libraries out whatever search path a program carries. */
    public List<String> preloaded() {
        List<String> names = new ArrayList<>(SONAMES);
        if (hasFortran) {
            names.addAll(FortranLibrary.SONAMES);
        }
        return names;
    }

    public Path supervisor() {
        return folder.resolve(SUPERVISOR);
    }

    private static Path cacheFolder(Map<String, String> environment) {
        String chosen = environment.getOrDefault("XDG_CACHE_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home", ""));
        return (chosen.startsWith("/") ? Path.of(chosen) : Path.of(home, ".cache"))
                .resolve("rankwarp")
                .toAbsolutePath();
    }

    private static Map<String, byte[]> sources() throws IOException {
        Map<String, byte[]> sources = new LinkedHashMap<>();
        for (String name : SOURCES) {
            try (InputStream resource = Objects.requireNonNull(DropIn.class.getResourceAsStream(name), name)) {
                sources.put(name, resource.readAllBytes());
            }
        }
        sources.put("entries.c", EntryPoints.source().getBytes(StandardCharsets.UTF_8));
        return sources;
    }

    /** Computers that share a home folder differ in their compiler's file, if they differ in what matters. */
    private static String key(Map<String, byte[]> sources, List<String> steps, Toolchain tools) throws IOException {
        MessageDigest digest = Sha256.newDigest();
        sources.values().forEach(digest::update);
        digest.update(Files.readAllBytes(tools.headers().resolve("mpi.h")));
        Path compiler = tools.compiler().toRealPath();
        String facts = steps + " " + compiler + " " + Files.size(compiler) + " " + System.getProperty("os.arch");
        return HexFormat.of().formatHex(digest.digest(facts.getBytes(StandardCharsets.UTF_8)), 0, 12);
    }

    /** Runs that start together each build a copy, and the first to rename its folder wins. */
    private static void build(Map<String, byte[]> sources, List<String> steps, Toolchain tools, Path folder)
            throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(Files.createDirectories(folder.getParent()), "building-");
        try {
            for (Map.Entry<String, byte[]> source : sources.entrySet()) {
                Files.write(scratch.resolve(source.getKey()), source.getValue());
            }
            for (String step : steps) {
                tools.compile(scratch, List.of(step.split(" ", -1)));
            }
            Files.move(scratch, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        } finally {
            remove(scratch);
        }
    }

    private static void remove(Path scratch) throws IOException {
        if (Files.exists(scratch)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch)) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(scratch);
        }
    }
}
