package org.rankwarp.internal.mpi.matching;

/**
 * A rank's only posted receive while it has no unexpected message, kept in the word of its two queues in place of an
 * entry. Most receives of collectives are such, and then cost neither memory nor a cache miss.
 *
 * <pre>
 *   10 | source (28) | context (8) | tag (14) | handle (12)
 * </pre>
 *
 * The top bits tell it from two {@link MatchQueue}s, whose halves are never below -2^30.
 */
public final class LoneReceive {
    /** For a receive whose numbers are too large, or wildcards. */
    public static final long DOES_NOT_FIT = -1;

    private static final int HANDLE_BITS = 12;
    private static final int TAG_BITS = 14;
    private static final int CONTEXT_BITS = 8;
    private static final int SOURCE_BITS = 28;
    private static final int CONTEXT_SHIFT = HANDLE_BITS + TAG_BITS;
    private static final int SOURCE_SHIFT = CONTEXT_SHIFT + CONTEXT_BITS;
    private static final long HANDLE_MASK = (1 << HANDLE_BITS) - 1;

    private LoneReceive() {}

    public static long of(int context, int source, int tag, int handle) {
        if ((source >>> SOURCE_BITS | context >>> CONTEXT_BITS | tag >>> TAG_BITS | handle >>> HANDLE_BITS) != 0) {
            return DOES_NOT_FIT;
        }
        return Long.MIN_VALUE
                | (long) source << SOURCE_SHIFT
                | (long) context << CONTEXT_SHIFT
                | (long) tag << HANDLE_BITS
                | handle;
    }

    public static boolean isIn(long word) {
        return word >> (SOURCE_SHIFT + SOURCE_BITS) == -2;
    }

    /** Whether the word is a lone receive for exactly such a message. */
    public static boolean awaits(long word, int context, int source, int tag) {
        return (word & ~HANDLE_MASK) == of(context, source, tag, 0);
    }

    public static int source(long word) {
        return field(word, SOURCE_SHIFT, SOURCE_BITS);
    }

    public static int context(long word) {
        return field(word, CONTEXT_SHIFT, CONTEXT_BITS);
    }

    public static int tag(long word) {
        return field(word, HANDLE_BITS, TAG_BITS);
    }

    public static int handle(long word) {
        return field(word, 0, HANDLE_BITS);
    }

    private static int field(long word, int shift, int bits) {
        return (int) (word >>> shift) & ((1 << bits) - 1);
    }
}
