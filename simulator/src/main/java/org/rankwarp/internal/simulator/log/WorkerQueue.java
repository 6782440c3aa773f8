package org.rankwarp.internal.simulator.log;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.log.EventHash;
import org.rankwarp.internal.kernel.log.Narrator;
import org.rankwarp.internal.kernel.log.QueueWriter;
import org.rankwarp.internal.kernel.log.Selection;
import org.rankwarp.internal.kernel.model.EventVisitor;

/** What one worker thread adds to a log. Its queue is made when it has something to hold. */
final class WorkerQueue implements EventVisitor {
    private final Path folder;
    private final Narrator narrator;
    private final Selection kept;
    private final boolean keepsAll;
    private final long replayedBeforePs;
    private final long[] fields;
    private @Nullable QueueWriter queue;
    private long replayedHash;
    private long freshHash;

    /** Events before {@code replayedBeforePs} are in the log already, and are only hashed. */
    WorkerQueue(Path folder, Narrator narrator, Selection kept, long replayedBeforePs) {
        this.folder = folder;
        this.narrator = narrator;
        this.kept = kept;
        this.keepsAll = kept.isEverything();
        this.replayedBeforePs = replayedBeforePs;
        fields = new long[narrator.fieldCount()];
    }

    @Override
    public void visit(long[] words, int at) {
        narrator.narrate(words, at, fields);
        if (fields[Narrator.TIME] < replayedBeforePs) {
            replayedHash += EventHash.of(fields);
            return;
        }
        freshHash += keepsAll || kept.holds(fields) ? add(fields) : EventHash.of(fields);
    }

    /** Returns the entry's hash. */
    long add(long[] entry) {
        if (queue == null) {
            queue = new QueueWriter(folder);
        }
        return queue.add(entry);
    }

    long replayedHash() {
        return replayedHash;
    }

    long freshHash() {
        return freshHash;
    }

    /** Returns how many batches the queue holds. */
    int flush(boolean durably) {
        int batches = queue == null ? 0 : queue.flush();
        if (queue != null && durably) {
            queue.force();
        }
        return batches;
    }

    void close() {
        QueueWriter open = queue;
        queue = null;
        if (open != null) {
            open.close();
        }
    }
}
