package org.rankwarp.internal.simulator.sweep.slurm;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankwarp.internal.input.InputException;

/** Slurm's commands, which are run without a shell. */
final class SlurmClient {
    private static final Pattern MAX_ARRAY_SIZE = Pattern.compile("(?m)^MaxArraySize\\s*=\\s*(\\d{1,9})");
    private static final Pattern MAX_ARRAY_TASKS =
            Pattern.compile("(?im)^SchedulerParameters.*max_array_tasks=(\\d{1,9})");

    /** With these, sbatch would not return, or would put a task or its last words where the sweep does not look. */
    private static final Set<String> LOSING_TASKS = Set.of("SBATCH_WAIT", "SBATCH_CLUSTERS", "SBATCH_ERROR");

    private SlurmClient() {}

    static boolean isInstalled() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "squeue")));
    }

    static int mostArrayTasks() throws InterruptedException {
        return mostArrayTasks(run(Path.of(""), "scontrol", "show", "config"));
    }

    static int mostArrayTasks(String configuration) {
        Matcher size = MAX_ARRAY_SIZE.matcher(configuration);
        Matcher tasks = MAX_ARRAY_TASKS.matcher(configuration);
        int most = size.find() ? Integer.parseInt(size.group(1)) : 0;
        if (most == 0) {
            throw new InputException(
                    "this Slurm takes no job arrays: 'scontrol show config' gives no MaxArraySize above 0");
        }
        return tasks.find() ? Math.clamp(Integer.parseInt(tasks.group(1)), 1, most) : most;
    }

    /** The user's tasks that have not ended, each as its job's name, a blank and its index. */
    static Set<String> liveTasks() throws InterruptedException {
        return run(Path.of(""), "squeue", "--me", "--all", "--array", "--noheader", "--format=%j %K")
                .lines()
                .map(String::strip)
                .collect(Collectors.toSet());
    }

    /** Returns the job's id. A site's filters may print remarks before it. */
    static String submit(Path script, String name, List<String> options) throws InterruptedException {
        // The script's options are repeated here, since variables such as SBATCH_ACCOUNT would win over them there.
        List<String> command = new ArrayList<>(List.of("sbatch", "--parsable"));
        command.addAll(options);
        command.add(String.valueOf(script.getFileName()));
        String said = run(Objects.requireNonNull(script.getParent()), command.toArray(String[]::new));
        return said.lines()
                .filter(line -> line.matches("\\d+(;.*)?"))
                .map(line -> line.split(";", 2)[0])
                .findFirst()
                .orElse(name);
    }

    private static String run(Path folder, String... command) throws InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toAbsolutePath().toFile())
                .redirectErrorStream(true);
        // A filter in the user's profile would hide tasks, which would then be submitted twice.
        builder.environment().keySet().removeIf(name -> name.startsWith("SQUEUE_"));
        builder.environment().keySet().removeAll(LOSING_TASKS);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new InputException(command[0] + " failed: " + said.strip());
            }
            return said;
        } catch (IOException e) {
            throw new InputException(
                    "Slurm's " + command[0] + " cannot be run; is it on the PATH? " + e.getMessage(), e);
        }
    }
}
