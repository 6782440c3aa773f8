package org.rankwarp.internal.kernel.log;

import java.nio.file.Path;
import java.util.List;
import net.openhft.chronicle.core.io.BackgroundResourceReleaser;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;
import org.rankwarp.internal.kernel.record.StorageException;

/** Opens Chronicle queues, all alike. Only a run with a log, or a reader of one, loads this class. */
public final class ChronicleQueues {
    /** The files of a queue's folder. With a clock that stands at 0, it never rolls on to a second one. */
    static final String DATA = "19700101F.cq4";

    static final String METADATA = "metadata.cq4t";
    static final String INDEX = "index";

    /** A file grows by this much. A document may be a quarter of it. */
    private static final int BLOCK_BYTES = 1 << 20;

    static final int INDEX_SPACING = 16;

    /** No other process writes, so a header that is not ready is damaged, and waiting will not mend it. */
    private static final int PATIENCE_MS = 1000;

    static {
        for (String feature : List.of("announcer", "analytics", "disk.monitor")) {
            System.setProperty("chronicle." + feature + ".disable", "true");
        }
        openTheJdk();
    }

    private ChronicleQueues() {}

    /** Chronicle adds a shutdown hook when it is first used, which the JVM refuses once a signal to stop has come. */
    public static void loadBeforeAnySignal() {
        BackgroundResourceReleaser.releasePendingResources();
    }

    static SingleChronicleQueue open(Path folder, boolean readOnly) {
        return SingleChronicleQueueBuilder.binary(folder)
                .rollCycle(RollCycles.FAST_DAILY)
                .timeProvider(() -> 0)
                .blockSize(BLOCK_BYTES)
                .indexSpacing(INDEX_SPACING)
                .timeoutMS(PATIENCE_MS)
                .readOnly(readOnly)
                .build();
    }

    /** As flags, these would have to be given to every JVM that might log, and to those of the library's users. */
    private static void openTheJdk() {
        try {
            for (String name : List.of(
                    "java.lang",
                    "java.lang.reflect",
                    "java.io",
                    "java.nio",
                    "java.util",
                    "sun.nio.ch",
                    "jdk.internal.ref",
                    "jdk.internal.misc")) {
                jdk.internal.module.Modules.addOpensToAllUnnamed(Object.class.getModule(), name);
            }
        } catch (IllegalAccessError e) {
            throw new StorageException(
                    "logs need a JVM that was started with --add-exports java.base/jdk.internal.module=ALL-UNNAMED", e);
        }
    }
}
