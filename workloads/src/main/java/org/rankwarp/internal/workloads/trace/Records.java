package org.rankwarp.internal.workloads.trace;

/**
 * The binary form of a trace. A record begins with its action's code and its line in its page. Numbers take 7 bits a
 * byte, unless a width is given. Ranks and tags are stored plus 1, so that a wildcard is 0.
 *
 * <pre>
 *   sends, receives   peer;  tag;  amount
 *   sendRecv          destination;  source;  amount sent;  amount received
 *   wait, test        source;  destination;  tag
 *   compute, sleep    flops or seconds (8)
 *   collectives       index among the planned collectives (4);  count of fields, times 2, plus 1 if wide;
 *                     the line's fields as ints (4 each) or, if wide, as doubles (8 each)
 *   link              no line; the cursor of the rank's next run of records, or 0 at its end (8)
 * </pre>
 *
 * An amount is a number shifted left by two bits, which say what it counts. A cursor is a page and an offset in it.
 */
final class Records {
    static final int IN_BYTES = 0;
    static final int IN_DEFAULT_TYPE = 1;

    /** A receive of unknown size. */
    static final int UNLIMITED = 2;

    /** The same, after a probe. */
    static final int PROBED = 3;

    static final int UNIT_BITS = 2;
    static final int LINK_BYTES = 1 + Long.BYTES;

    /** In bytes, but for the fields of a collective. */
    static final int LONGEST_FIXED_RECORD = 64;

    private Records() {}

    static long cursor(int page, int offset) {
        return (long) page << Integer.SIZE | offset;
    }

    static int page(long cursor) {
        return (int) (cursor >>> Integer.SIZE);
    }

    static int offset(long cursor) {
        return (int) cursor;
    }
}
