package org.rankwarp.internal.mpi.matching;

import java.util.function.IntConsumer;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.LimitException;

/**
 * First-in-first-out queues of receives or messages, one per rank, from which the oldest match is taken. A queue is a
 * circular list, which costs its rank half a word, for as long as matches are found near its head. After one long
 * search it becomes a {@link MatchIndex} until it is empty, so no order of arrival makes matching quadratic.
 */
public final class MatchQueue {
    private static final int LONGEST_SCAN = 24;

    /** What lies beyond would look like a {@link LoneReceive}. */
    private static final int LAST_INDEX_ADDRESS = 1 << 30;

    private final StateStore state;
    private final StatePool pool;
    private final boolean inHighHalf;
    private final MatchIndex index;

    /** A queue is half a word of {@code state}: 0 if empty, its newest entry, or its index negated. */
    public MatchQueue(StateStore state, StatePool pool, boolean inHighHalf) {
        this.state = state;
        this.pool = pool;
        this.inHighHalf = inHighHalf;
        this.index = new MatchIndex(pool);
    }

    /** Allocates an entry of that many words at the end of the queue at {@code word}, and returns it. */
    public int append(int word, int entryWords, int context, int source, int tag) {
        int entry = pool.allocate(entryWords);
        int newest = read(word);
        int oldest = newest > 0 ? Entry.next(pool, newest) : entry;
        pool.set(entry + 1, StateStore.pack(source, tag));
        pool.set(entry, StateStore.pack(oldest, context));
        if (newest < 0) {
            index.append(-newest, entry);
            return entry;
        }
        if (newest > 0) {
            Entry.setNext(pool, /* entry= */ newest, /* next= */ entry);
        }
        write(word, entry);
        return entry;
    }

    /** Unlinks and returns the oldest matching entry, which the caller must free, or {@link StatePool#NONE}. */
    public int take(int word, int context, int source, int tag) {
        return search(word, context, source, tag, true);
    }

    /** Returns the oldest matching entry, which stays in the queue, or {@link StatePool#NONE}. */
    public int find(int word, int context, int source, int tag) {
        return search(word, context, source, tag, false);
    }

    /** Visits the entries, oldest first. */
    public void forEach(int word, IntConsumer visitor) {
        int newest = read(word);
        if (newest < 0) {
            index.forEach(-newest, visitor);
        } else if (newest > 0) {
            int entry = newest;
            do {
                entry = Entry.next(pool, entry);
                visitor.accept(entry);
            } while (entry != newest);
        }
    }

    private int convertToIndex(int word) {
        int header = index.create();
        if (header > LAST_INDEX_ADDRESS) {
            throw new LimitException("the queues of a few neighbouring ranks passed their limit of 8 GiB");
        }
        forEach(word, entry -> index.append(header, entry));
        write(word, -header);
        return header;
    }

    private int search(int word, int context, int source, int tag, boolean remove) {
        int newest = read(word);
        if (newest <= 0) {
            return newest == 0 ? StatePool.NONE : searchIndex(word, -newest, context, source, tag, remove);
        }
        int previous = newest;
        for (int scanned = 0; scanned < LONGEST_SCAN; scanned++) {
            int entry = Entry.next(pool, previous);
            if (Entry.matches(pool, entry, context, source, tag)) {
                if (remove) {
                    unlink(word, newest, previous, entry);
                }
                return entry;
            }
            if (entry == newest) {
                return StatePool.NONE;
            }
            previous = entry;
        }
        return searchIndex(word, convertToIndex(word), context, source, tag, remove);
    }

    private void unlink(int word, int newest, int previous, int entry) {
        Entry.setNext(pool, previous, Entry.next(pool, entry));
        if (entry == newest) {
            write(word, previous == entry ? 0 : previous);
        }
    }

    private int searchIndex(int word, int header, int context, int source, int tag, boolean remove) {
        int entry = index.search(header, context, source, tag, remove);
        if (index.disposeIfEmpty(header)) {
            write(word, 0);
        }
        return entry;
    }

    private int read(int word) {
        return inHighHalf ? state.high(word) : state.low(word);
    }

    private void write(int word, int value) {
        if (inHighHalf) {
            state.setHigh(word, value);
        } else {
            state.setLow(word, value);
        }
    }
}
