package org.rankwarp.internal.mpi.matching;

import java.util.function.IntConsumer;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;

/**
 * A long queue, in which the oldest match is found in constant time whichever side has wildcards.
 *
 * <p>Entries are kept in bins, oldest first. A <em>view</em> bins them by context, source and tag, leaving out the
 * fields that a search has as wildcards; a view is built when a search first needs it. A search looks at the head of
 * each bin that can match, which is at most four, since an entry's own source and tag may be wildcards too.
 *
 * <pre>
 *   header   oldest node | views built;   nodes ever appended;   table | its slots;   bins in use
 *   node     order of arrival;   entry;   previous | next in all nodes;   the same in each view's bin
 *   slot     hash (with the view in its top bits) | the bin's oldest node
 * </pre>
 */
final class MatchIndex {
    private static final int WITHOUT_SOURCE = 1;
    private static final int WITHOUT_TAG = 2;
    private static final int VIEWS = 4;
    private static final int VIEW_SHIFT = 30;

    private static final int OLDEST_AND_VIEWS = 0;
    private static final int APPENDED = 1;
    private static final int TABLE = 2;
    private static final int BIN_COUNT = 3;
    private static final int HEADER_WORDS = 4;

    private static final int ORDER = 0;
    private static final int ENTRY = 1;
    private static final int ALL_LINKS = 2;
    private static final int VIEW_LINKS = 3;
    private static final int NODE_WORDS = VIEW_LINKS + VIEWS;

    private static final int FIRST_SLOTS = 64;
    private static final int NONE = StatePool.NONE;

    private final StatePool pool;

    MatchIndex(StatePool pool) {
        this.pool = pool;
    }

    int create() {
        int header = pool.allocateZeroed(HEADER_WORDS);
        pool.set(header + TABLE, StateStore.pack(pool.allocateZeroed(FIRST_SLOTS), FIRST_SLOTS));
        return header;
    }

    boolean disposeIfEmpty(int header) {
        if (oldest(header) != NONE) {
            return false;
        }
        pool.free(pool.high(header + TABLE), pool.low(header + TABLE));
        pool.free(header, HEADER_WORDS);
        return true;
    }

    void append(int header, int entry) {
        int node = pool.allocate(NODE_WORDS);
        pool.set(node + ORDER, pool.add(header + APPENDED, 1));
        pool.set(node + ENTRY, entry);
        pool.setHigh(header + OLDEST_AND_VIEWS, link(oldest(header), node, ALL_LINKS));
        for (int view = 0; view < VIEWS; view++) {
            if (isBuilt(header, view)) {
                addToBin(header, node, view);
            }
        }
    }

    int search(int header, int context, int source, int tag, boolean remove) {
        int view = (source == Entry.ANY ? WITHOUT_SOURCE : 0) | (tag == Entry.ANY ? WITHOUT_TAG : 0);
        if (!isBuilt(header, view)) {
            build(header, view);
        }
        int best = NONE;
        for (int wild = 0; wild < VIEWS; wild++) {
            if ((wild & view) == 0) {
                int node = pool.low(findSlot(header, view, context, key(wild, source, tag)));
                if (node != NONE && (best == NONE || pool.get(node + ORDER) < pool.get(best + ORDER))) {
                    best = node;
                }
            }
        }
        if (best == NONE) {
            return NONE;
        }
        return remove ? remove(header, best) : pool.low(best + ENTRY);
    }

    void forEach(int header, IntConsumer visitor) {
        for (int node = oldest(header); node != NONE; node = nextOrNone(header, node)) {
            visitor.accept(pool.low(node + ENTRY));
        }
    }

    private int oldest(int header) {
        return pool.high(header + OLDEST_AND_VIEWS);
    }

    private int nextOrNone(int header, int node) {
        int next = pool.low(node + ALL_LINKS);
        return next == oldest(header) ? NONE : next;
    }

    private boolean isBuilt(int header, int view) {
        return (pool.low(header + OLDEST_AND_VIEWS) & 1 << view) != 0;
    }

    private void build(int header, int view) {
        pool.setLow(header + OLDEST_AND_VIEWS, pool.low(header + OLDEST_AND_VIEWS) | 1 << view);
        for (int node = oldest(header); node != NONE; node = nextOrNone(header, node)) {
            addToBin(header, node, view);
        }
    }

    private int remove(int header, int node) {
        for (int view = 0; view < VIEWS; view++) {
            if (isBuilt(header, view)) {
                int slot = findSlot(header, view, contextOf(node), keyOf(node, view));
                int head = unlink(pool.low(slot), node, VIEW_LINKS + view);
                pool.setLow(slot, head);
                if (head == NONE) {
                    closeHole(header, slot);
                }
            }
        }
        pool.setHigh(header + OLDEST_AND_VIEWS, unlink(oldest(header), node, ALL_LINKS));
        int entry = pool.low(node + ENTRY);
        pool.free(node, NODE_WORDS);
        return entry;
    }

    private void addToBin(int header, int node, int view) {
        int context = contextOf(node);
        long key = keyOf(node, view);
        int slot = findSlot(header, view, context, key);
        int head = pool.low(slot);
        pool.set(slot, StateStore.pack(hash(view, context, key), link(head, node, VIEW_LINKS + view)));
        if (head == NONE && pool.add(header + BIN_COUNT, 1) > pool.low(header + TABLE) / 2) {
            growTable(header);
        }
    }

    /** Appends a node to a circular list, and returns the list's head. */
    private int link(int head, int node, int links) {
        if (head == NONE) {
            pool.set(node + links, StateStore.pack(node, node));
            return node;
        }
        int last = pool.high(head + links);
        pool.set(node + links, StateStore.pack(last, head));
        pool.setLow(last + links, node);
        pool.setHigh(head + links, node);
        return head;
    }

    /** Removes a node from a circular list, and returns the list's head. */
    private int unlink(int head, int node, int links) {
        int previous = pool.high(node + links);
        int next = pool.low(node + links);
        if (next == node) {
            return NONE;
        }
        pool.setLow(previous + links, next);
        pool.setHigh(next + links, previous);
        return head == node ? next : head;
    }

    private int contextOf(int node) {
        return Entry.context(pool, pool.low(node + ENTRY));
    }

    private long keyOf(int node, int view) {
        int entry = pool.low(node + ENTRY);
        return key(view, Entry.source(pool, entry), Entry.tag(pool, entry));
    }

    /** Source and tag, with those that the view leaves out as wildcards. */
    private static long key(int view, int source, int tag) {
        return StateStore.pack(
                (view & WITHOUT_SOURCE) == 0 ? source : Entry.ANY, (view & WITHOUT_TAG) == 0 ? tag : Entry.ANY);
    }

    private static int hash(int view, int context, long key) {
        long bits = CounterRandom.mix(key + CounterRandom.mix((long) context * VIEWS + view));
        return view << VIEW_SHIFT | (int) (bits >>> (Long.SIZE - VIEW_SHIFT));
    }

    /** The address of the bin's slot, or of the empty one where it belongs. */
    private int findSlot(int header, int view, int context, long key) {
        int table = pool.high(header + TABLE);
        int mask = pool.low(header + TABLE) - 1;
        int hash = hash(view, context, key);
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int node = pool.low(table + slot);
            if (node == NONE
                    || (pool.high(table + slot) == hash && contextOf(node) == context && keyOf(node, view) == key)) {
                return table + slot;
            }
        }
    }

    /** Moves later slots of the probe sequence up, so that no search stops short at the emptied one. */
    private void closeHole(int header, int emptied) {
        int table = pool.high(header + TABLE);
        int mask = pool.low(header + TABLE) - 1;
        int hole = emptied - table;
        for (int slot = (hole + 1) & mask; pool.low(table + slot) != NONE; slot = (slot + 1) & mask) {
            if (((slot - pool.high(table + slot)) & mask) >= ((slot - hole) & mask)) {
                pool.set(table + hole, pool.get(table + slot));
                hole = slot;
            }
        }
        pool.set(table + hole, 0);
        pool.add(header + BIN_COUNT, -1);
    }

    private void growTable(int header) {
        int oldTable = pool.high(header + TABLE);
        int oldSlots = pool.low(header + TABLE);
        int table = pool.allocateZeroed(2 * oldSlots);
        int mask = 2 * oldSlots - 1;
        for (int old = oldTable; old < oldTable + oldSlots; old++) {
            if (pool.low(old) != NONE) {
                int slot = pool.high(old) & mask;
                while (pool.low(table + slot) != NONE) {
                    slot = (slot + 1) & mask;
                }
                pool.set(table + slot, pool.get(old));
            }
        }
        pool.free(oldTable, oldSlots);
        pool.set(header + TABLE, StateStore.pack(table, 2 * oldSlots));
    }
}
