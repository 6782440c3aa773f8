package org.rankwarp.internal.kernel.queue;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.EventLayout;

/** The events that one thread has made for other blocks in the current window: a list for each destination. */
public final class Outboxes {
    private final int recordWords;
    private final @Nullable Chunk[] lists;
    private final int[] eventCounts;
    private final int[] usedDestinations;
    private int usedCount;

    public Outboxes(EventLayout layout, int destinations) {
        recordWords = layout.words();
        lists = new Chunk[destinations];
        eventCounts = new int[destinations];
        usedDestinations = new int[destinations];
    }

    /** Adds a copy of the record at that offset. */
    public void addCopy(int destination, long[] words, int at, ChunkPool pool) {
        chunkWithRoom(destination, pool).add(words, at, recordWords);
    }

    /** Adds copies of the records between two offsets, which have one time. */
    public void addRun(int destination, long[] words, int from, int limit, ChunkPool pool) {
        int at = from;
        do {
            at = chunkWithRoom(destination, pool).fill(words, at, limit);
        } while (at < limit);
    }

    /** Returns a destination that has events, each once, or -1. Its events must then be delivered. */
    public int nextDestination() {
        return usedCount == 0 ? -1 : usedDestinations[--usedCount];
    }

    /** The time of the earliest event for a destination that has any. */
    public long earliestPs(int destination) {
        return Objects.requireNonNull(lists[destination]).earliestPs;
    }

    /** Hands a destination's events over, and returns how many they were. */
    public int deliver(int destination, Calendar calendar) {
        calendar.deliver(Objects.requireNonNull(lists[destination]));
        return forget(destination);
    }

    /** The same, for a block that must inspect them first. */
    public int deliver(int destination, Arrivals arrivals) {
        arrivals.deliver(Objects.requireNonNull(lists[destination]));
        return forget(destination);
    }

    /** The same, for another process. */
    public int deliver(int destination, Freight freight, int process) {
        freight.deliver(process, Objects.requireNonNull(lists[destination]));
        return forget(destination);
    }

    /** Loads a copy of a destination's events for each other process. They must still be delivered. */
    public void copyToOthers(int destination, Freight freight, int ownProcess) {
        freight.copyToOthers(Objects.requireNonNull(lists[destination]), ownProcess);
    }

    /** In place of delivering them. */
    public void discard(int destination, ChunkPool pool) {
        Chunk last = Objects.requireNonNull(lists[destination]);
        forget(destination);
        Chunk chunk = last.next;
        while (chunk != last) {
            Chunk following = chunk.next;
            pool.give(chunk);
            chunk = following;
        }
        pool.give(last);
    }

    private int forget(int destination) {
        int events = eventCounts[destination] + Objects.requireNonNull(lists[destination]).usedWords / recordWords;
        lists[destination] = null;
        eventCounts[destination] = 0;
        return events;
    }

    private Chunk chunkWithRoom(int destination, ChunkPool pool) {
        Chunk last = lists[destination];
        return last == null || last.usedWords == Chunk.WORDS ? extend(destination, pool) : last;
    }

    private Chunk extend(int destination, ChunkPool pool) {
        Chunk full = lists[destination];
        if (full == null) {
            usedDestinations[usedCount++] = destination;
        } else {
            eventCounts[destination] += Chunk.WORDS / recordWords;
        }
        Chunk last = Chunk.extend(full, pool);
        lists[destination] = last;
        return last;
    }
}
