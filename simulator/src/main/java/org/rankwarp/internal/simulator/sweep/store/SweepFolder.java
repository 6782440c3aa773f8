package org.rankwarp.internal.simulator.sweep.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.simulator.files.Folders;

/** Where a sweep's files lie. A point's folder is named by its key, a hash of all that decides its result. */
public record SweepFolder(Path path) {
    static final int FORMAT = 1;

    public Path index() {
        return path.resolve("sweep.json");
    }

    public Path table() {
        return path.resolve("results.csv");
    }

    public Path slurmJob(String name) {
        return path.resolve("slurm").resolve(name);
    }

    public Path result(String key) {
        return point(key).resolve("result.json");
    }

    /** What a program printed, and what a dying JVM said. */
    public Path output(String key) {
        return point(key).resolve("output.txt");
    }

    public Path checkpoints(String key) {
        return point(key).resolve("checkpoints");
    }

    /** A point whose files are missing or damaged is pending, so it runs again. */
    public Outcome outcome(String key) {
        try {
            Outcome outcome = Outcome.of(Json.read(outcomeFile(key)));
            return outcome.status().isSettled() && document(key).isEmpty() ? Outcome.PENDING : outcome;
        } catch (IOException missingOrDamaged) {
            return Outcome.PENDING;
        }
    }

    public void writeOutcome(String key, Outcome outcome) {
        Json.write(outcomeFile(key), outcome.toFields());
    }

    /** The result document as maps, lists and texts; empty if there is none. */
    public Map<String, Object> document(String key) {
        try {
            return Json.read(result(key));
        } catch (IOException missingOrDamaged) {
            return Map.of();
        }
    }

    /** Leaves all that a worker needs for an attempt, and clears away the last one's but for its checkpoints. */
    public void writeOrder(String key, Object settings, Map<String, String> inputs, Outcome start) {
        createFolder(point(key));
        writeOutcome(key, start);
        deleteTree(result(key));
        deleteTree(output(key));
        Json.write(orderFile(key), Map.of("format", FORMAT, "settings", settings, "inputs", inputs));
    }

    /** What a worker is to run, and the hashes that its input files had when the sweep was validated. */
    public record Order(Setting settings, Map<?, ?> inputs) {}

    public Order order(String key) {
        try {
            Map<String, Object> order = Json.read(orderFile(key));
            String settings = Json.text(Json.field(order, "settings", Map.class));
            return new Order(
                    Setting.parseYaml(settings, orderFile(key).toString()), Json.field(order, "inputs", Map.class));
        } catch (IOException e) {
            throw TextFiles.cannotRead(orderFile(key), e);
        }
    }

    public static void createFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            String reason = Files.exists(folder) ? "it is a file" : e.toString();
            throw new InputException(folder + ": cannot be made a folder: " + reason, e);
        }
    }

    public static void deleteTree(Path top) {
        try {
            Folders.deleteTree(top);
        } catch (IOException e) {
            throw new InputException(top + ": cannot be deleted: " + e, e);
        }
    }

    private Path point(String key) {
        return path.resolve("points").resolve(key);
    }

    private Path outcomeFile(String key) {
        return point(key).resolve("outcome.json");
    }

    private Path orderFile(String key) {
        return point(key).resolve("order.json");
    }
}
