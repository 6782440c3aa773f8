package org.rankwarp.internal.kernel.engine;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.queue.Outboxes;

/**
 * The events that one thread's handlers have made for later windows. They are written one after another and filed in
 * batches, which keeps the handlers small and free of branches on where an event goes.
 */
final class Dispatch {
    private static final int WORDS = 2048;

    final Outboxes outboxes;

    private final Destinations destinations;
    private final ChunkPool pool;
    private final int recordWords;
    private final long[] words = new long[WORDS];
    private final Event draft = new Event();

    private int usedWords;
    private @Nullable BlockState running;
    private long windowEndPs;

    Dispatch(EventLayout layout, Destinations destinations, ChunkPool pool) {
        this.destinations = destinations;
        this.pool = pool;
        recordWords = layout.words();
        outboxes = new Outboxes(layout, destinations.count());
    }

    /** From now on, a block's events from the window's end on go straight to its calendar. */
    void begin(@Nullable BlockState block, long endPs) {
        running = block;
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

    /** Ranks in step make runs of events with one time and one destination, which are copied at once. */
    void flush() {
        long[] records = words;
        int used = usedWords;
        BlockState own = running;
        usedWords = 0;
        for (int at = 0, limit; at < used; at = limit) {
            long timePs = records[at + EventLayout.TIME];
            int destination = destinationOf(at);
            limit = at + recordWords;
            while (limit < used && records[limit + EventLayout.TIME] == timePs && destinationOf(limit) == destination) {
                limit += recordWords;
            }
            if (own != null && destination == own.index && timePs >= windowEndPs) {
                own.calendar.addCopies(records, at, limit, pool);
            } else {
                outboxes.addCopies(destination, records, at, limit, pool);
            }
        }
    }

    private int destinationOf(int at) {
        return destinations.of((int) words[at + EventLayout.TARGET]);
    }
}
