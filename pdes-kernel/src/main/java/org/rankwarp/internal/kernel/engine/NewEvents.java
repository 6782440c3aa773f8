package org.rankwarp.internal.kernel.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.queue.Calendar;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.queue.Outboxes;

/**
 * The events that one thread's handlers have made for later windows. They are written one after another and filed in
 * batches, which keeps the handlers small and free of branches on where an event goes.
 */
final class NewEvents {
    private static final int WORDS = 2048;

    final Outboxes outboxes;

    private final Destinations destinations;
    private final ChunkPool pool;
    private final int recordWords;
    private final long[] words = new long[WORDS];
    private final int[] offsets;
    private final Partition partition;
    private final Event draft = new Event();

    private int usedWords;
    private @Nullable Calendar ownCalendar;
    private int ownBlock;
    private int ownFirstLp;
    private int ownLpCount;
    private long windowEndPs;

    NewEvents(EventLayout layout, Partition partition, Destinations destinations, ChunkPool pool) {
        this.partition = partition;
        offsets = new int[WORDS / layout.words()];
        this.destinations = destinations;
        this.pool = pool;
        recordWords = layout.words();
        outboxes = new Outboxes(layout, destinations.count());
    }

    /** From now on, a block's events from the window's end on go straight to its calendar. */
    void begin(@Nullable BlockState block, long endPs) {
        ownCalendar = block == null ? null : block.calendar;
        ownBlock = block == null ? -1 : block.index;
        ownFirstLp = block == null ? 0 : partition.firstLp(block.index);
        ownLpCount = block == null ? 0 : partition.lpLimit(block.index) - ownFirstLp;
        windowEndPs = endPs;
    }

    /** The record must be filled in before the next call. */
    Event add(long timePs, long target) {
        if (usedWords == WORDS) {
            flush();
        }
        int at = usedWords;
        usedWords = at + recordWords;
        words[at + EventLayout.TIME] = timePs;
        words[at + EventLayout.TARGET] = target;
        return draft.moveTo(words, at);
    }

    /** Between events, so that a handler seldom meets a full batch, and is compiled without that call. */
    void flushIfHalfFull() {
        if (usedWords >= WORDS / 2) {
            flush();
        }
    }

    void flush() {
        int used = usedWords;
        usedWords = 0;
        int at = 0;
        while (at < used && beginsRun(at, used)) {
            at = fileRun(at, used);
        }
        if (at < used) {
            fileSingly(at, used);
        }
    }

    private boolean beginsRun(int at, int used) {
        int next = at + recordWords;
        return next < used
                && words[next + EventLayout.TIME] == words[at + EventLayout.TIME]
                && destinationOf(next) == destinationOf(at);
    }

    /** Whether an event stays in its block is often a toss of a coin, so they are first parted without a branch. */
    private void fileSingly(int first, int used) {
        long[] records = words;
        int[] parted = offsets;
        int ownLimit = 0;
        int othersStart = parted.length;
        for (int at = first; at < used; at += recordWords) {
            long lpInBlock = Integer.toUnsignedLong((int) records[at + EventLayout.TARGET] - ownFirstLp);
            int stays = (int) (((lpInBlock - ownLpCount) & (windowEndPs - 1 - records[at + EventLayout.TIME]))
                    >>> (Long.SIZE - 1));
            parted[ownLimit] = at;
            parted[othersStart - 1] = at;
            ownLimit += stays;
            othersStart += stays - 1;
        }
        if (ownLimit > 0) {
            Objects.requireNonNull(ownCalendar).addCopies(records, parted, ownLimit, pool);
        }
        for (int place = parted.length - 1; place >= othersStart; place--) {
            outboxes.addCopy(destinationOf(parted[place]), records, parted[place], pool);
        }
    }

    /** Ranks in step make runs of events with one time and one destination. Copies one, and returns its end. */
    private int fileRun(int first, int used) {
        int destination = destinationOf(first);
        long timePs = words[first + EventLayout.TIME];
        int limit = first + recordWords;
        while (limit < used && words[limit + EventLayout.TIME] == timePs && destinationOf(limit) == destination) {
            limit += recordWords;
        }
        if (destination == ownBlock && timePs >= windowEndPs) {
            Objects.requireNonNull(ownCalendar).addRun(words, first, limit, pool);
        } else {
            outboxes.addRun(destination, words, first, limit, pool);
        }
        return limit;
    }

    private int destinationOf(int at) {
        return destinations.of((int) words[at + EventLayout.TARGET]);
    }
}
