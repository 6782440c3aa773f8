package org.rankwarp.internal.bench.tracking;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.rankwarp.internal.bench.harness.Scratch;
import org.rankwarp.internal.bench.harness.Workshop;

/**
 * The jars of one commit, in a folder that {@code scripts/bench} has filled. Its file {@code commit} holds the hash,
 * with a {@code +} if there were uncommitted changes, and the commit's time in seconds.
 */
record Build(Path jars, String commit, Instant committed) {
    private static final int WARM_UPS = 4;
    private static final int ITERATIONS = 3;

    static Build in(Path jars) throws IOException {
        String[] words = Files.readString(jars.resolve("commit")).strip().split(" ", -1);
        return new Build(jars, words[0], Instant.ofEpochSecond(Long.parseLong(words[1])));
    }

    List<Case> cases() throws IOException {
        try (Stream<Path> files = Files.list(jars)) {
            Path jar = files.filter(file -> file.getFileName().toString().startsWith("bench-"))
                    .findFirst()
                    .orElseThrow();
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                ZipEntry list = zip.getEntry(Catalogue.LIST);
                return list == null ? List.of() : Catalogue.read(zip.getInputStream(list), false);
            }
        }
    }

    /** Runs JMH itself from these jars, with this JVM's flags. */
    Score measure(Case measured, int forks, long iterationMs) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", jars.toAbsolutePath() + File.separator + "*", "org.openjdk.jmh.Main"));
        command.add("^" + Pattern.quote(measured.benchmark()) + "$");
        measured.parameters().forEach((name, value) -> command.addAll(List.of("-p", name + "=" + value)));
        String pace = "-f " + forks + " -wi " + WARM_UPS + " -i " + ITERATIONS + " -w " + iterationMs + "ms -r "
                + iterationMs + "ms";
        command.addAll(List.of((pace + " -prof gc -foe true -rf json -rff result.json").split(" ", -1)));
        try (Scratch scratch = new Scratch()) {
            Workshop.run(scratch.file("."), command);
            return Score.read(scratch.file("result.json")).getFirst().from(this);
        }
    }
}
