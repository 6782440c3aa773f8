package org.rankwarp.internal.bench.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.rankwarp.internal.bench.inputs.Traces;

/** Runs and times programs, and keeps the generated inputs for the next time. */
public final class Workshop {
    private final Path launcher = Path.of("rankwarp").toAbsolutePath();
    private final Path folder;
    private final int repeats;
    private boolean isBuilt;

    /** A comparison cannot be made on this computer. */
    public static final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Unavailable(String reason) {
            super(reason);
        }
    }

    public Workshop(Path folder, int repeats) throws IOException {
        this.folder = Files.createDirectories(folder).toAbsolutePath();
        this.repeats = repeats;
    }

    /** Runs rankwarp several times, and returns the run whose measure is the median. */
    public Finished rankwarp(ToDoubleFunction<Finished> measure, String arguments) {
        return median(measure, () -> rankwarpOnce(arguments));
    }

    /** Arguments are split at blanks. */
    public Finished rankwarpOnce(String arguments) {
        List<String> command = new ArrayList<>(List.of(builtLauncher()));
        command.addAll(List.of((arguments + " --quiet --json -").split(" ", -1)));
        return run(folder, command);
    }

    /** Under a launcher, such as {@code mpirun -np 2}. */
    public Finished rankwarpUnder(String prefix, String arguments) {
        List<String> command = new ArrayList<>(List.of(prefix.split(" ", -1)));
        command.add(builtLauncher());
        command.addAll(List.of((arguments + " --quiet --json -").split(" ", -1)));
        return run(folder, command);
    }

    /** Sends the run SIGTERM after that time. */
    public Finished rankwarpStoppedAfter(double seconds, String arguments) {
        String script = "timeout \"$@\"; test $? = 124";
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", script, "sh", Double.toString(seconds), builtLauncher()));
        command.addAll(List.of((arguments + " --quiet --json -").split(" ", -1)));
        return run(folder, command);
    }

    /** A path that holds no blank, whatever the checkout is called. */
    public String relative(Path file) {
        return folder.relativize(file.toAbsolutePath()).toString();
    }

    public Finished median(ToDoubleFunction<Finished> measure, Supplier<Finished> run) {
        List<Finished> runs = new ArrayList<>();
        for (int i = 0; i < repeats; i++) {
            runs.add(run.get());
        }
        runs.sort(Comparator.comparingDouble(measure));
        return runs.get(repeats / 2);
    }

    /** Runs another simulator once, in a subfolder or {@code "."}. */
    public Finished peer(String subfolder, String commandLine) {
        return run(folder.resolve(subfolder), List.of(commandLine.split(" ", -1)));
    }

    public void require(String... programs) {
        List<String> folders = List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1));
        for (String program : programs) {
            if (folders.stream().noneMatch(entry -> Files.isExecutable(Path.of(entry, program)))) {
                throw new Unavailable(program + " is not on the PATH");
            }
        }
    }

    /** Runs a command of rankwarp that writes no result document. */
    public Finished rankwarpPlain(String arguments) {
        List<String> command = new ArrayList<>(List.of(builtLauncher()));
        command.addAll(List.of(arguments.split(" ", -1)));
        return run(folder, command);
    }

    public void write(String file, String text) {
        try {
            Files.writeString(folder.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean has(String file) {
        return Files.exists(folder.resolve(file));
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    /** Generates a trace with its platform and hostfile, unless they are there, and returns their folder. */
    public String trace(String workload, int ranks, int seed, String name) {
        if (!has(name + "/trace.txt")) {
            Traces.writeCase(file(name), workload, ranks, seed);
        }
        return name;
    }

    public String trace(String workload, int ranks) {
        return trace(workload, ranks, 1, workload + "-" + ranks);
    }

    /** Runs {@code java -version} of the JDK that the launcher finds too. */
    public Finished bareJvm() {
        return run(
                folder,
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-version"));
    }

    /** Its first start may build, which must not be timed. */
    private String builtLauncher() {
        if (!isBuilt) {
            run(folder, List.of(launcher.toString(), "--version"));
            isBuilt = true;
        }
        return launcher.toString();
    }

    public static Finished run(Path directory, List<String> command) {
        try {
            long startNs = System.nanoTime();
            Process process = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed:\n" + output);
            }
            return new Finished((System.nanoTime() - startNs) / 1e9, output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
