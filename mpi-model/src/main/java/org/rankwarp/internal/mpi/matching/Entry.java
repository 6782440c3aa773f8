package org.rankwarp.internal.mpi.matching;

import org.rankwarp.internal.kernel.state.StatePool;

/**
 * The head of an entry in a {@link MatchQueue}, which lies in a {@link StatePool}. Its owner's words follow.
 *
 * <pre>
 *   word 0   the next entry | context
 *   word 1   source         | tag
 * </pre>
 */
public final class Entry {
    /** As a source or a tag, on either side of a match: agrees with anything. */
    public static final int ANY = -1;

    /** The words before the owner's. */
    public static final int HEAD_WORDS = 2;

    private Entry() {}

    public static int context(StatePool pool, int entry) {
        return pool.low(entry);
    }

    public static int source(StatePool pool, int entry) {
        return pool.high(entry + 1);
    }

    public static int tag(StatePool pool, int entry) {
        return pool.low(entry + 1);
    }

    static int next(StatePool pool, int entry) {
        return pool.high(entry);
    }

    static void setNext(StatePool pool, int entry, int next) {
        pool.setHigh(entry, next);
    }

    static boolean matches(StatePool pool, int entry, int context, int source, int tag) {
        return context(pool, entry) == context && agree(source(pool, entry), source) && agree(tag(pool, entry), tag);
    }

    private static boolean agree(int a, int b) {
        return a == b || a == ANY || b == ANY;
    }
}
