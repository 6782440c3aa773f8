package org.rankwarp.internal.simulator.log;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.Status;
import org.rankwarp.internal.input.Setting;

/**
 * How far a log is complete. Replacing its file is the one step that makes a checkpoint, or the end, count.
 *
 * @param attempt 1 for the first run, and one more for each resumption
 * @param beforePs all events before this time are in the sealed batches, and no others are
 * @param events how many those are, whether the log keeps them or not
 * @param eventHash the sum of their hashes, unless the run has neither events nor a program
 * @param queues by the name of their folder
 * @param checkpoint the number of the last whole one, or 0
 * @param ending present once the run has come to its end
 */
record Progress(
        int attempt,
        long beforePs,
        long events,
        long eventHash,
        Map<String, Queue> queues,
        int checkpoint,
        @Nullable Ending ending) {
    static final String FILE = "progress.json";
    static final Progress NONE = new Progress(0, 0, 0, 0, Map.of(), 0, null);

    /** @param checksum of all the queue's files, once it is closed; else {@link #OPEN} */
    record Queue(int batches, long checksum) {
        static final long OPEN = -1;
    }

    record Ending(Status status, String digest, boolean checkerErrors, String resultChecksum) {}

    static Progress of(Setting file) {
        Map<String, Queue> queues = new TreeMap<>();
        for (Setting queue : file.get("queues").items()) {
            Setting checksum = queue.get("checksum");
            queues.put(
                    LogFolder.requireQueueName(queue.get("name")),
                    new Queue(
                            (int) queue.get("batches").count(0, Integer.MAX_VALUE),
                            checksum.isPresent() ? checksum.count(0, Long.MAX_VALUE) : Queue.OPEN));
        }
        Setting end = file.get("end");
        return new Progress(
                (int) file.get("attempt").count(0, Integer.MAX_VALUE - 1),
                file.get("complete_before_ps").count(0, Long.MAX_VALUE),
                file.get("events").count(0, Long.MAX_VALUE),
                hashOf(file.get("event_hash")),
                queues,
                (int) file.get("checkpoint").count(0, Integer.MAX_VALUE),
                end.isPresent()
                        ? new Ending(
                                statusOf(end.get("status")),
                                end.get("digest").text(),
                                end.get("checker_errors").orElse("false").flag(),
                                end.get("result_crc32c").text())
                        : null);
    }

    private static long hashOf(Setting hash) {
        if (!hash.text().matches("\\p{XDigit}{16}")) {
            throw hash.error("expected 16 hexadecimal digits");
        }
        return HexFormat.fromHexDigitsToLong(hash.text());
    }

    private static Status statusOf(Setting status) {
        return Status.valueOf(
                status.choice(Stream.of(Status.values()).map(Status::name).toList()));
    }

    Map<String, Object> toFields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("attempt", attempt);
        fields.put("complete_before_ps", beforePs);
        fields.put("events", events);
        fields.put("event_hash", HexFormat.of().toHexDigits(eventHash));
        List<Object> list = new ArrayList<>();
        queues.forEach((name, queue) -> {
            Map<String, Object> entry = new TreeMap<>(Map.of("name", name, "batches", queue.batches()));
            if (queue.checksum() != Queue.OPEN) {
                entry.put("checksum", queue.checksum());
            }
            list.add(entry);
        });
        fields.put("queues", list);
        fields.put("checkpoint", checkpoint);
        if (ending != null) {
            String status = ending.status().name().toLowerCase(Locale.ROOT);
            fields.put(
                    "end",
                    new TreeMap<>(Map.of(
                            "status",
                            status,
                            "digest",
                            ending.digest(),
                            "checker_errors",
                            ending.checkerErrors(),
                            "result_crc32c",
                            ending.resultChecksum())));
        }
        return fields;
    }

    Progress inAttempt(int next) {
        return new Progress(next, beforePs, events, eventHash, queues, checkpoint, null);
    }

    Progress withQueues(Map<String, Queue> others) {
        return new Progress(attempt, beforePs, events, eventHash, others, checkpoint, ending);
    }

    Progress withCheckpoint(int number) {
        return new Progress(attempt, beforePs, events, eventHash, queues, number, ending);
    }

    Progress endedBy(Ending end) {
        return new Progress(attempt, beforePs, events, eventHash, queues, 0, end);
    }
}
