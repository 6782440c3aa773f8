package org.rankwarp.internal.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankwarp.internal.fuzz.targets.Fault;
import org.rankwarp.internal.fuzz.targets.Target;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** Gives inputs to a target, and keeps the shortest for each kind of fault. */
final class Judge {
    private static final int LONGEST_MESSAGE = 4000;
    private static final int KIND_CHARACTERS = 70;

    /** Garbage counts too, so this is far above what a small run keeps. */
    private static final long MOST_ALLOCATED_BYTES = 512 << 20;

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}&&[^\n\t]]");

    record Finding(String description, byte[] input) {}

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Target target;
    private final Map<String, Finding> findings = new TreeMap<>();
    private long executions;
    private long accepted;

    Judge(Target target) {
        this.target = target;
    }

    /** Returns whether it is accepted without a fault. */
    boolean tryInput(byte[] input) {
        executions++;
        long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
        boolean isAccepted = false;
        try {
            target.read(input);
            isAccepted = true;
            accepted++;
        } catch (InputException refusal) {
            judgeRefusal(refusal, input);
        } catch (Fault fault) {
            note(String.valueOf(fault.getMessage()).split("\n", 2)[0], String.valueOf(fault.getMessage()), input);
        } catch (Exception | Error crash) {
            noteCrash(crash, input);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
        if (allocated > MOST_ALLOCATED_BYTES) {
            note("memory out of proportion", Quantities.formatBytes(allocated) + " were allocated", input);
        }
        return isAccepted;
    }

    void note(String kind, String description, byte[] input) {
        findings.merge(
                kind,
                new Finding(description, input.clone()),
                (old, fresh) -> fresh.input().length < old.input().length ? fresh : old);
    }

    Map<String, Finding> findings() {
        return findings;
    }

    long executions() {
        return executions;
    }

    long accepted() {
        return accepted;
    }

    private void judgeRefusal(InputException refusal, byte[] input) {
        String message = String.valueOf(refusal.getMessage());
        if (refusal.getCause() instanceof OutOfMemoryError exhausted) {
            noteCrash(exhausted, input);
        } else if (!target.namesItsPlace(message, input)) {
            note("no place in: " + gist(message), message, input);
        } else if (message.length() > LONGEST_MESSAGE) {
            note("a flood of a message", message.substring(0, LONGEST_MESSAGE), input);
        } else if (INVISIBLE.matcher(message).find()) {
            note("control characters in a message", message, input);
        }
    }

    private void noteCrash(Throwable crash, byte[] input) {
        List<String> frames = Stream.of(crash.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("org.rankwarp"))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .limit(8)
                .toList();
        note(
                crash.getClass().getSimpleName() + " at "
                        + frames.stream().findFirst().orElse("?"),
                crash + "\n" + frames,
                input);
    }

    /** Without what differs between messages of one kind. */
    private static String gist(String message) {
        String words = message.replaceAll("(?s)'.*?'|/\\S+|\\d+|[^ -~]", "");
        return words.substring(0, Math.min(words.length(), KIND_CHARACTERS));
    }
}
