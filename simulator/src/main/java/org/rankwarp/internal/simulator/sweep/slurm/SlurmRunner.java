package org.rankwarp.internal.simulator.sweep.slurm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.simulator.result.OutputFile;
import org.rankwarp.internal.simulator.sweep.plan.Point;
import org.rankwarp.internal.simulator.sweep.plan.SweepFile;
import org.rankwarp.internal.simulator.sweep.point.SweepListener;
import org.rankwarp.internal.simulator.sweep.point.Worker;
import org.rankwarp.internal.simulator.sweep.point.WorkerCommand;
import org.rankwarp.internal.simulator.sweep.store.Outcome;
import org.rankwarp.internal.simulator.sweep.store.PointStatus;
import org.rankwarp.internal.simulator.sweep.store.SweepFolder;

/**
 * Submits points as job arrays, and finds out what became of them. A point's outcome names its task before that is
 * submitted, so a sweep that is killed at any moment neither loses a task nor submits one twice.
 */
public final class SlurmRunner {
    private static final int MOST_FAILURES = 3;
    private static final long MS_PER_MINUTE = 60_000;
    private static final long LONGEST_MARGIN_MS = 5 * MS_PER_MINUTE;
    private static final long LEAST_MARGIN_MS = 15_000;
    private static final Pattern OOM = Pattern.compile("(?i)oom[-_ ]kill|out.of.memory|exceeded.*memory limit");
    private static final Pattern ENDED_BY_SLURM = Pattern.compile("\\*\\*\\* JOB .* CANCELLED AT .*");

    /** Points that are alike in this share an array. */
    private record Needs(long memoryBytes, int threads, boolean saves) {}

    private record Task(Point point, int failures) {}

    private final SweepFolder folder;
    private final SweepFile file;
    private final SlurmSettings settings;
    private final WorkerCommand command;

    public SlurmRunner(SweepFolder folder, SweepFile file, SlurmSettings settings, WorkerCommand command) {
        this.folder = folder;
        this.file = file;
        this.settings = settings;
        this.command = command;
    }

    /** Notes how the tasks ended that could not say so themselves, and returns the keys of those that have not. */
    public Set<String> collect(List<Point> points) throws InterruptedException {
        boolean wasSubmitted = points.stream()
                .map(point -> folder.outcome(point.key()))
                .anyMatch(outcome ->
                        !outcome.status().isSettled() && !outcome.grant().task().isEmpty());
        if (!wasSubmitted || !SlurmClient.isInstalled()) {
            return Set.of();
        }
        // The queue is read first: a task that has left it has written all that it will.
        Set<String> live = SlurmClient.liveTasks();
        Set<String> keys = new HashSet<>();
        for (Point point : points) {
            Outcome outcome = folder.outcome(point.key());
            if (live.contains(outcome.grant().task()) && !outcome.status().isSettled()) {
                keys.add(point.key());
            } else if (outcome.status() == PointStatus.QUEUED) {
                folder.writeOutcome(point.key(), lost(point, outcome));
            }
        }
        return keys;
    }

    /** Submits those of the points that another attempt may help, and returns how many they are. */
    public int submit(List<Point> points, SweepListener listener) throws InterruptedException {
        Map<Needs, List<Task>> tasksByNeeds = new LinkedHashMap<>();
        for (Point point : points) {
            Outcome last = folder.outcome(point.key());
            int failures = last.status().isFailure() ? last.grant().failures() + 1 : 0;
            if (deservesAttempt(last, failures)) {
                Needs needs = new Needs(memoryBytes(point, last), Math.max(1, point.threads()), !point.isProgram());
                tasksByNeeds.computeIfAbsent(needs, _ -> new ArrayList<>()).add(new Task(point, failures));
            }
        }
        int most = tasksByNeeds.isEmpty() ? 1 : SlurmClient.mostArrayTasks();
        int submitted = 0;
        for (Map.Entry<Needs, List<Task>> group : tasksByNeeds.entrySet()) {
            List<Task> tasks = group.getValue();
            for (int first = 0; first < tasks.size() && listener.proceed(); first += most) {
                List<Task> array = tasks.subList(first, Math.min(tasks.size(), first + most));
                listener.note(submitArray(group.getKey(), array));
                submitted += array.size();
            }
        }
        return submitted;
    }

    private boolean deservesAttempt(Outcome last, int failures) {
        if (last.status().isSettled()) {
            return false;
        }
        if (last.grant().task().isEmpty() || !last.status().isFailure()) {
            return true;
        }
        if (last.status() == PointStatus.OUT_OF_MEMORY && settings.memoryBytes() > 0) {
            return heapWithin(settings.memoryBytes()) > last.grant().heapBytes();
        }
        return last.status() == PointStatus.TIMEOUT
                ? file.timeLimitMs() > last.grant().timeLimitMs()
                : failures < MOST_FAILURES;
    }

    /** Rounded up to four steps in each doubling, so that a sweep needs few arrays. */
    private long memoryBytes(Point point, Outcome last) {
        if (settings.memoryBytes() > 0) {
            return settings.memoryBytes();
        }
        long lastHeapBytes = last.grant().task().isEmpty() ? 0 : last.grant().heapBytes();
        long heapBytes = Math.max(
                point.heapBytes(), last.status() == PointStatus.OUT_OF_MEMORY ? 2 * lastHeapBytes : lastHeapBytes);
        long bytes = (heapBytes + WorkerCommand.OVERHEAD_BYTES) / 15 * 16;
        long step = Long.highestOneBit(bytes) / 4;
        return Math.ceilDiv(bytes, step) * step;
    }

    /** The collector's tables grow with the heap. */
    private static long heapWithin(long memoryBytes) {
        return memoryBytes - memoryBytes / 16 - WorkerCommand.OVERHEAD_BYTES;
    }

    private String submitArray(Needs needs, List<Task> tasks) throws InterruptedException {
        String name = "rankwarp-" + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
        String array = "0-" + (tasks.size() - 1) + (settings.maxRunning() > 0 ? "%" + settings.maxRunning() : "");
        Path script = folder.slurmJob(name).resolve("job.sh");
        List<String> options = options(name, array, needs);
        byte[] text = script(options, needs, tasks).getBytes(StandardCharsets.UTF_8);
        SweepFolder.createFolder(folder.slurmJob(name));
        OutputFile.checked(script).write(out -> out.write(text));
        for (int index = 0; index < tasks.size(); index++) {
            Point point = tasks.get(index).point();
            Outcome.Grant grant = new Outcome.Grant(
                    heapWithin(needs.memoryBytes()),
                    file.timeLimitMs(),
                    tasks.get(index).failures(),
                    name + " " + index);
            folder.writeOrder(
                    point.key(), point.settings(), point.inputs(), new Outcome(PointStatus.QUEUED, "", grant));
        }
        try {
            return "Submitted job " + SlurmClient.submit(script, name, options) + ": " + tasks.size()
                    + (tasks.size() == 1 ? " point with " : " points with ")
                    + Quantities.formatBytes(needs.memoryBytes()) + " each.";
        } catch (InputException e) {
            // A controller that timed out may have taken the job all the same, so the outcomes keep its name.
            tasks.forEach(task -> folder.writeOutcome(
                    task.point().key(), folder.outcome(task.point().key()).endedAs(PointStatus.PENDING, "")));
            throw new InputException(
                    e.getMessage() + "\nThe script is " + script + ". Running the sweep again submits what is missing.",
                    e);
        }
    }

    private long jobMinutes() {
        return Math.ceilDiv(file.timeLimitMs(), MS_PER_MINUTE);
    }

    private List<String> options(String name, String array, Needs needs) {
        List<String> options = new ArrayList<>(List.of(
                "--job-name=" + name,
                "--array=" + array,
                "--nodes=1",
                "--ntasks=1",
                "--cpus-per-task=" + needs.threads(),
                "--mem=" + Math.ceilDiv(needs.memoryBytes(), 1L << 20) + "M",
                "--time=" + jobMinutes(),
                "--output=" + outputPattern(folder.slurmJob(name))));
        options.addAll(settings.options());
        return options;
    }

    private String script(List<String> options, Needs needs, List<Task> tasks) {
        long jobMs = jobMinutes() * MS_PER_MINUTE;
        long stopAfterMs =
                Math.min(file.timeLimitMs(), jobMs - Math.clamp(jobMs / 10, LEAST_MARGIN_MS, LONGEST_MARGIN_MS));
        List<String> arguments =
                Worker.task(folder, stopAfterMs, needs.threads(), needs.saves() ? file.checkpointEvery() : "");
        return JobScript.of(
                options,
                Path.of("").toAbsolutePath(),
                command.words(heapWithin(needs.memoryBytes()), needs.threads(), arguments),
                tasks.stream().map(task -> task.point().key()).toList());
    }

    /** Slurm fills in patterns anywhere in the path, even in the working folder's part of a relative one. */
    private static String outputPattern(Path job) {
        String path = job.toAbsolutePath().toString();
        if (path.chars().anyMatch(c -> c == '\\' || Character.isISOControl(c))) {
            throw new InputException(path + ": Slurm cannot write to a path with a backslash or a control character");
        }
        return path.replace("%", "%%") + "/%a.out";
    }

    /** Most such ends count as failures, so that a task which can never get on is not submitted for ever. */
    private Outcome lost(Point point, Outcome queued) {
        String[] task = queued.grant().task().split(" ", 2);
        Path output = folder.slurmJob(task[0]).resolve(task[task.length - 1] + ".out");
        String said;
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(Math.max(0, Files.size(output) - 4096));
            said = new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException neverStarted) {
            return queued.endedAs(
                    PointStatus.CRASHED,
                    "its task never started: it was cancelled, or its node cannot write " + output);
        }
        if (OOM.matcher(said).find()) {
            return queued.endedAs(PointStatus.OUT_OF_MEMORY, "Slurm ended it for lack of memory; see " + output);
        }
        Matcher ended = ENDED_BY_SLURM.matcher(said);
        if (ended.find()) {
            PointStatus overTime = point.isProgram() ? PointStatus.TIMEOUT : PointStatus.CRASHED;
            boolean isOverTime = ended.group().contains("TIME LIMIT");
            return queued.endedAs(isOverTime ? overTime : PointStatus.CUT_OFF, "Slurm ended it: " + ended.group());
        }
        return queued.endedAs(PointStatus.CRASHED, "its task ended without a result; see " + output);
    }
}
