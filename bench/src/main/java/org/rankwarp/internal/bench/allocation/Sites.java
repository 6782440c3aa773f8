package org.rankwarp.internal.bench.allocation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.bench.harness.Scratch;

/** Finds, with the JDK's flight recorder, where a longer run allocates more than a shorter one. */
final class Sites {
    private static final String IN_NEW_BUFFER = "jdk.ObjectAllocationInNewTLAB";
    private static final String OUTSIDE_BUFFER = "jdk.ObjectAllocationOutsideTLAB";
    private static final String ENGINES = "org.rankwarp.internal.kernel.engine.";
    private static final int STACK_SITES = 2;

    private Sites() {}

    static String largestGrowth(Consumer<ProgressListener> shorter, Consumer<ProgressListener> longer) {
        Map<String, Long> bytes = bytesBySite(longer);
        bytesBySite(shorter).forEach((site, less) -> bytes.merge(site, -less, Long::sum));
        return bytes.entrySet().stream()
                .filter(site -> site.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("no site that was sampled");
    }

    private static Map<String, Long> bytesBySite(Consumer<ProgressListener> run) {
        try (Scratch scratch = new Scratch();
                Recording recording = new Recording()) {
            recording.enable(IN_NEW_BUFFER).withStackTrace();
            recording.enable(OUTSIDE_BUFFER).withStackTrace();
            // As for a Tally, what precedes the first report of progress is no part of the steady state.
            Thread caller = Thread.currentThread();
            run.accept((_, _, _) -> {
                if (Thread.currentThread().equals(caller) && recording.getState() == RecordingState.NEW) {
                    recording.start();
                }
                return true;
            });
            recording.stop();
            Path file = scratch.file("allocations.jfr");
            recording.dump(file);
            Map<String, Long> bytes = new HashMap<>();
            for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
                List<RecordedFrame> frames = event.getStackTrace() == null
                        ? List.of()
                        : event.getStackTrace().getFrames();
                // The recorder's own threads allocate too.
                if (frames.stream().anyMatch(frame -> className(frame).startsWith(ENGINES))) {
                    long weight = event.getLong(event.hasField("tlabSize") ? "tlabSize" : "allocationSize");
                    bytes.merge(site(event, frames), weight, Long::sum);
                }
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String site(RecordedEvent event, List<RecordedFrame> frames) {
        return unqualified(event.getClass("objectClass").getName()) + " in "
                + frames.stream()
                        .filter(frame -> className(frame).startsWith("org.rankwarp."))
                        .limit(STACK_SITES)
                        .map(frame -> unqualified(className(frame)) + "."
                                + frame.getMethod().getName() + ":" + frame.getLineNumber())
                        .collect(Collectors.joining(" from "));
    }

    private static String className(RecordedFrame frame) {
        return frame.getMethod().getType().getName();
    }

    private static String unqualified(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
