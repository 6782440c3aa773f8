package org.rankwarp.internal.mpi.driver;

import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.matching.MatchQueue;
import org.rankwarp.internal.mpi.program.Call;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/**
 * The requests of nonblocking calls. Each rank has a table of two words in the pool: the queue of its stored requests,
 * by key, and the list of those that it waits for.
 *
 * <pre>
 *   table     has tested | queue;   first awaited | last awaited
 *   request   next awaited | state;   when it was done;   overhead;   capacity;   cursor of its call
 * </pre>
 */
final class Requests {
    static final int TABLE_WORDS = 2;

    /** Stored in place of a request that a test has found complete. */
    static final int PLACEHOLDER = StatePool.NONE;

    /** No request is stored under a key. */
    static final int UNKNOWN = -1;

    private static final int NONE = StatePool.NONE;
    private static final int AWAITED_LIST = 1;

    private static final int DONE_PS = 1;
    private static final int OVERHEAD_PS = 2;
    private static final int CAPACITY = 3;
    private static final int CURSOR = 4;
    private static final int WORDS = 5;

    private static final int DONE = 1;
    private static final int AWAITED = 2;
    private static final int IN_TURN = 4;

    private static final int STORED = Entry.HEAD_WORDS;
    private static final int ENTRY_WORDS = STORED + 1;

    /** In a key, a wildcard is a value like any other, so it must differ from the queue's. */
    private static final int LITERAL_ANY = -2;

    private static final int FOREIGN = Integer.MIN_VALUE;

    private final RankBlock ranks;
    private final StatePool pool;
    private final MatchQueue queue;

    Requests(RankBlock ranks) {
        this.ranks = ranks;
        this.pool = ranks.pool();
        this.queue = new MatchQueue(pool, pool, false);
    }

    int create(long cursor, long capacityBytes) {
        int request = pool.allocate(WORDS);
        pool.set(request, 0);
        pool.set(request + OVERHEAD_PS, 0);
        pool.set(request + CAPACITY, capacityBytes);
        pool.set(request + CURSOR, cursor);
        return request;
    }

    long cursor(int request) {
        return pool.get(request + CURSOR);
    }

    long capacityBytes(int request) {
        return pool.get(request + CAPACITY);
    }

    void setOverhead(int request, long overheadPs) {
        pool.set(request + OVERHEAD_PS, overheadPs);
    }

    boolean isDone(int request) {
        return (pool.low(request) & DONE) != 0;
    }

    boolean storesNone(int table) {
        return pool.low(table) == 0;
    }

    void noteTest(int table) {
        pool.setHigh(table, 1);
    }

    boolean hasTested(int table) {
        return pool.high(table) != 0;
    }

    /** Puts a request behind all others with the call's key. */
    void store(int table, Call key, int request) {
        int entry = queue.append(table, ENTRY_WORDS, 0, peerKey(key), tagKey(key));
        pool.set(entry + STORED, request);
    }

    /** Takes the oldest with the call's key: a request, a {@link #PLACEHOLDER}, or {@link #UNKNOWN}. */
    int take(int table, Call key) {
        int entry = queue.take(table, 0, peerKey(key), tagKey(key));
        return entry == NONE ? UNKNOWN : unwrap(entry);
    }

    /** Waits for a request that was taken, and returns 1 if it is not done yet, else 0. */
    int await(int table, int request) {
        if (isDone(request)) {
            finish(request);
            pool.free(request, WORDS);
            return 0;
        }
        pool.setLow(request, pool.low(request) | AWAITED);
        int last = pool.low(table + AWAITED_LIST);
        pool.setHigh(last == NONE ? table + AWAITED_LIST : last, request);
        pool.setLow(table + AWAITED_LIST, request);
        return 1;
    }

    /** Waits for a new request, whose overhead is paid only after those of all earlier ones. */
    void awaitInTurn(int table, int request) {
        pool.setLow(request, IN_TURN);
        await(table, request);
    }

    /** Waits for all stored requests, or for the newest of each key, and returns how many are not done yet. */
    int awaitStored(int table, boolean newestOnly) {
        int undone = 0;
        while (!storesNone(table)) {
            int entry = queue.take(table, 0, Entry.ANY, Entry.ANY);
            boolean skipped =
                    newestOnly && queue.find(table, 0, Entry.source(pool, entry), Entry.tag(pool, entry)) != NONE;
            int request = unwrap(entry);
            if (request != PLACEHOLDER && !skipped) {
                undone += await(table, request);
            }
        }
        return undone;
    }

    /** Marks a request as done, and returns how many of the awaited ones that finishes. */
    int complete(int table, int request, long donePs) {
        int state = pool.low(request);
        pool.setLow(request, state | DONE);
        pool.set(request + DONE_PS, donePs);
        if ((state & AWAITED) == 0) {
            return 0;
        }
        boolean inTurn = (state & IN_TURN) != 0;
        if (!inTurn) {
            finish(request);
        }
        int dropped = dropDoneFromFront(table, inTurn);
        return inTurn ? dropped : 1;
    }

    /** The first request that the rank still waits for, or {@link StatePool#NONE}. */
    int firstAwaited(int table) {
        return pool.high(table + AWAITED_LIST);
    }

    private int dropDoneFromFront(int table, boolean finishesThem) {
        int dropped = 0;
        int first = firstAwaited(table);
        while (first != NONE && isDone(first)) {
            if (finishesThem) {
                finish(first);
            }
            int next = pool.high(first);
            pool.free(first, WORDS);
            first = next;
            dropped++;
        }
        pool.setHigh(table + AWAITED_LIST, first);
        if (first == NONE) {
            pool.setLow(table + AWAITED_LIST, NONE);
        }
        return dropped;
    }

    private void finish(int request) {
        long fromPs = Math.max(ranks.cpuFreePs(0), pool.get(request + DONE_PS));
        ranks.occupyCpu(0, fromPs, pool.get(request + OVERHEAD_PS), RankLayout.OVERHEAD_PS);
    }

    private int unwrap(int entry) {
        int request = pool.low(entry + STORED);
        pool.free(entry, ENTRY_WORDS);
        return request;
    }

    /** The destination of a send, or for a receive from another rank a negative number. */
    private int peerKey(Call key) {
        if (key.source == ranks.rank()) {
            return key.destination;
        }
        return key.destination == ranks.rank() ? LITERAL_ANY - (key.source - Call.ANY) : FOREIGN;
    }

    private static int tagKey(Call key) {
        return key.tag == Call.ANY ? LITERAL_ANY : key.tag;
    }
}
