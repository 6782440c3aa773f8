package org.rankwarp.internal.simulator.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.checkpoint.PartReader;
import org.rankwarp.internal.kernel.log.EventSet;
import org.rankwarp.internal.kernel.log.QueueReader;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.simulator.files.Folders;

/** Where a log's files lie, and what can be read from them without running anything. */
record LogFolder(Path path) {
    static final String EVENTS = "events";
    static final String MEASURED = "measured";

    private static final String CHECKPOINT = "checkpoint-";
    private static final Pattern QUEUE_NAME = Pattern.compile("(" + EVENTS + "|" + MEASURED + ")-\\d+-\\d+-\\d+");

    static String queueName(String kind, int attempt, int process, int worker) {
        return kind + "-" + attempt + "-" + process + "-" + worker;
    }

    static String requireQueueName(Setting name) {
        if (!QUEUE_NAME.matcher(name.text()).matches()) {
            throw name.error("expected the name of a queue");
        }
        return name.text();
    }

    Path result() {
        return path.resolve("result.json");
    }

    Path checkpoint(int number) {
        return path.resolve(CHECKPOINT + number);
    }

    Path checkpointSummary(int number) {
        return checkpoint(number).resolve("checkpoint.json");
    }

    Path part(int number, int process) {
        return checkpoint(number).resolve("part-" + process);
    }

    /** A run that was killed before it wrote any progress has nothing else either. */
    Progress readProgress() {
        Path file = path.resolve(Progress.FILE);
        boolean hasBegun = Disk.namesIn(path).stream().anyMatch(LogFolder::isWork);
        return hasBegun || Files.exists(file) ? Progress.of(SealedFile.read(file)) : Progress.NONE;
    }

    void writeProgress(Progress progress, boolean durable) {
        SealedFile.write(path.resolve(Progress.FILE), progress.toFields(), durable);
    }

    /** The parts of a checkpoint, each of them checked. */
    List<Path> wholeParts(int number) {
        long count = SealedFile.read(checkpointSummary(number)).get("parts").count(1, Integer.MAX_VALUE);
        List<Path> parts = new ArrayList<>();
        while (parts.size() < count) {
            parts.add(part(number, parts.size()));
            PartReader.check(parts.getLast());
        }
        return parts;
    }

    byte[] readResult(Progress.Ending ending) {
        try {
            byte[] document = Files.readAllBytes(result());
            if (!SealedFile.checksum(document).equals(ending.resultChecksum())) {
                throw StorageException.damaged(result(), "it fails its checksum");
            }
            return document;
        } catch (IOException e) {
            throw StorageException.cannotRead(result(), e);
        }
    }

    /** Opens the queues of one kind. Their tails are what the last attempt wrote after it last noted its progress. */
    EventSet open(String kind, int fieldCount, Progress progress, boolean withTails) {
        String ofLastAttempt = kind + "-" + progress.attempt() + "-";
        Set<String> names = new TreeSet<>(progress.queues().keySet());
        if (withTails) {
            Disk.namesIn(path).stream()
                    .filter(name -> name.startsWith(ofLastAttempt) && isWork(name))
                    .forEach(names::add);
        }
        List<QueueReader> readers = new ArrayList<>();
        for (String name : names) {
            if (name.startsWith(kind)) {
                Progress.Queue queue = progress.queues().getOrDefault(name, new Progress.Queue(0, Progress.Queue.OPEN));
                boolean hasTail =
                        withTails && name.startsWith(ofLastAttempt) && queue.checksum() == Progress.Queue.OPEN;
                readers.add(new QueueReader(path.resolve(name), fieldCount, queue.batches(), hasTail));
            }
        }
        return new EventSet(readers);
    }

    /** Of all bytes of a queue's Chronicle files, those between its batches too. */
    long checksumOfQueue(String name) {
        long sum = 0;
        for (String file : QueueReader.CHRONICLE_FILES) {
            Path found = path.resolve(name).resolve(file);
            sum = 31 * sum + (Files.exists(found) ? Integer.toUnsignedLong(Disk.checksumOf(found)) : 0);
        }
        return sum;
    }

    void forceQueue(String name) {
        Path queue = path.resolve(name);
        try {
            for (String file : Disk.namesIn(queue)) {
                Folders.force(queue.resolve(file));
            }
            Folders.force(queue);
        } catch (IOException e) {
            throw StorageException.cannotWrite(queue, e);
        }
    }

    void requireQueuesUnchanged(Progress progress) {
        progress.queues().forEach((name, queue) -> {
            if (queue.checksum() != Progress.Queue.OPEN && checksumOfQueue(name) != queue.checksum()) {
                throw StorageException.damaged(
                        path.resolve(name),
                        String.join(" or ", QueueReader.CHRONICLE_FILES) + " has changed outside the batches");
            }
        });
    }

    /** Deletes the queues and checkpoints that a progress does not name. Other files are not ours. */
    void deleteAllBut(Progress progress) {
        for (String name : Disk.namesIn(path)) {
            if (isWork(name)
                    && !progress.queues().containsKey(name)
                    && !name.equals(CHECKPOINT + progress.checkpoint())) {
                Disk.deleteTree(path.resolve(name));
            }
        }
    }

    private static boolean isWork(String name) {
        return QUEUE_NAME.matcher(name).matches() || name.matches(CHECKPOINT + "\\d+");
    }
}
