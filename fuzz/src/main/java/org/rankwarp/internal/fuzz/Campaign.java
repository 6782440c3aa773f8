package org.rankwarp.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.fuzz.targets.Disk;
import org.rankwarp.internal.fuzz.targets.Target;
import org.rankwarp.internal.fuzz.targets.Targets;
import org.rankwarp.internal.input.Quantities;

/** The fuzzing of one target in one process. Faults are saved as they are found, and do not stop it. */
final class Campaign {
    private static final long MOST_CPU_NS = 5_000_000_000L;
    private static final long WATCH_INTERVAL_MS = 500;

    /** Of CPU, so that a busy computer is no hang. */
    private static final long HANG_NS = 20_000_000_000L;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final String title;
    private final Path faults;
    private final Judge judge;
    private final Map<String, Judge.Finding> saved = new HashMap<>();
    final Target target;

    private record Execution(byte[] input, long startCpuNs) {}

    private volatile @Nullable Execution current;

    /** Inputs must come from the thread that makes this. */
    Campaign(Targets name, String method, Path folder) {
        title = name.word() + ", " + method;
        faults = folder.resolve("faults");
        target = name.in(folder.resolve("scratch"));
        judge = new Judge(target);
        long thread = Thread.currentThread().threadId();
        Thread.ofPlatform().daemon().start(() -> watchForHang(thread));
    }

    @SuppressWarnings("ReferenceEquality") // The judge keeps a finding until it has a shorter one.
    boolean tryInput(byte[] input) {
        long startNs = threads.getCurrentThreadCpuTime();
        current = new Execution(input, startNs);
        boolean isAccepted = judge.tryInput(input);
        current = null;
        long cpuNs = threads.getCurrentThreadCpuTime() - startNs;
        if (cpuNs > MOST_CPU_NS) {
            judge.note("time out of proportion", cpuNs / 1_000_000 + " ms of CPU", input);
        }
        judge.findings().forEach((kind, finding) -> {
            if (saved.put(kind, finding) != finding) {
                save(kind, finding);
            }
        });
        return isAccepted;
    }

    /** Returns whether there was no fault. */
    boolean report() {
        System.out.println(title + ": " + Quantities.formatCount(judge.executions()) + " inputs, "
                + Quantities.formatCount(judge.accepted()) + " accepted, " + saved.size() + " kinds of fault");
        judge.findings().keySet().forEach(kind -> System.out.println("  " + fileOf(kind) + ": " + kind));
        return saved.isEmpty();
    }

    private Path fileOf(String kind) {
        return faults.resolve(HexFormat.of().toHexDigits(kind.hashCode()));
    }

    private void save(String kind, Judge.Finding finding) {
        Disk.write(fileOf(kind), finding.input());
        Disk.write(Path.of(fileOf(kind) + ".txt"), (kind + "\n" + finding.description() + "\n").getBytes(UTF_8));
    }

    /** A thread that hangs cannot be stopped, so this ends the process. */
    private void watchForHang(long thread) {
        while (true) {
            Execution execution = current;
            if (execution != null && threads.getThreadCpuTime(thread) - execution.startCpuNs() > HANG_NS) {
                String stack = Arrays.toString(threads.getThreadInfo(thread, 12).getStackTrace());
                save("a hang", new Judge.Finding(stack, execution.input()));
                report();
                System.out.println("  " + fileOf("a hang") + ": a hang");
                Runtime.getRuntime().halt(1);
            }
            LockSupport.parkNanos(WATCH_INTERVAL_MS * 1_000_000);
        }
    }
}
