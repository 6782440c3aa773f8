package org.rankwarp.internal.kernel.queue;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.time.Time;

/** A run of event records. Chunks form circular first-in-first-out lists, each known by its last chunk. */
public final class Chunk {
    /** At most 64 records, so that a {@code long} has a bit for each. */
    static final int WORDS = 256;

    final long[] words = new long[WORDS];
    int usedWords;
    Chunk next = this;

    /** In a list's last chunk, the earliest time in the whole list. */
    long earliestPs;

    /** Appends a chunk to a list that may be absent, and returns it as the list's new last. */
    static Chunk extend(@Nullable Chunk last, ChunkPool pool) {
        Chunk fresh = pool.take();
        fresh.usedWords = 0;
        fresh.earliestPs = Time.NEVER;
        fresh.next = fresh;
        return last == null ? fresh : join(last, fresh);
    }

    /** Puts one list behind another, and returns the last chunk of both. */
    static Chunk join(Chunk last, Chunk laterLast) {
        Chunk first = last.next;
        last.next = laterLast.next;
        laterLast.next = first;
        laterLast.earliestPs = Math.min(last.earliestPs, laterLast.earliestPs);
        return laterLast;
    }

    static Chunk copyOf(Chunk last, ChunkPool pool) {
        Chunk copy = null;
        Chunk chunk = last;
        do {
            chunk = chunk.next;
            copy = extend(copy, pool);
            System.arraycopy(chunk.words, 0, copy.words, 0, chunk.usedWords);
            copy.usedWords = chunk.usedWords;
        } while (chunk != last);
        copy.earliestPs = last.earliestPs;
        return copy;
    }

    /** Shows the records of a list that may be absent. */
    static void forEach(@Nullable Chunk last, int recordWords, EventVisitor visitor) {
        for (Chunk chunk = last == null ? null : last.next; chunk != null; chunk = chunk == last ? null : chunk.next) {
            for (int at = 0; at < chunk.usedWords; at += recordWords) {
                visitor.visit(chunk.words, at);
            }
        }
    }

    /** Copies as many of those simultaneous records as fit into a last chunk, and returns the offset of the rest. */
    int fill(long[] from, int fromAt, int limit) {
        int at = usedWords;
        int count = Math.min(limit - fromAt, WORDS - at);
        usedWords = at + count;
        earliestPs = Math.min(earliestPs, from[fromAt + EventLayout.TIME]);
        System.arraycopy(from, fromAt, words, at, count);
        return fromAt + count;
    }

    /** Copies a record into a last chunk that has room. */
    void add(long[] from, int fromAt, int recordWords) {
        EventLayout.copyRecord(from, fromAt, words, claim(from[fromAt + EventLayout.TIME], recordWords), recordWords);
    }

    /** Claims the next record of a last chunk that has room, and returns its offset. */
    int claim(long timePs, int recordWords) {
        int at = usedWords;
        usedWords = at + recordWords;
        earliestPs = Math.min(earliestPs, timePs);
        return at;
    }
}
