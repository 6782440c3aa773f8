package org.rankwarp.internal.kernel.model;

/**
 * The shape of a model's event records, which are runs of {@code long} words:
 *
 * <pre>
 *   word 0         time in picoseconds
 *   word 1         32 bits for the model (high) | target LP (low)
 *   next keyWords  the tie key
 *   the rest       payload
 * </pre>
 *
 * An LP handles its events in the order of time and then of the key's words, compared as signed numbers. The model
 * makes the key from simulated facts, and unique among an LP's simultaneous events. A record refers to nothing outside
 * its target's state, so it can be copied, logged or sent to another process as it is.
 *
 * @param words 4 or 8: half a cache line, or a whole one
 */
public record EventLayout(int words, int keyWords) {
    public static final int TIME = 0;
    public static final int TARGET = 1;
    public static final int FIRST_KEY = 2;

    public EventLayout {
        if ((words != 4 && words != 8) || keyWords < 1 || FIRST_KEY + keyWords > words) {
            throw new IllegalArgumentException("no event has " + words + " words with a key of " + keyWords);
        }
    }

    /** Unrolled, since a call of {@code System.arraycopy} costs more than these few moves. */
    public static void copyRecord(long[] from, int fromAt, long[] to, int toAt, int recordWords) {
        copyFour(from, fromAt, to, toAt);
        if (recordWords > 4) {
            copyFour(from, fromAt + 4, to, toAt + 4);
        }
    }

    /** The outermost words go first, so that the compiler checks no other bounds. */
    private static void copyFour(long[] from, int fromAt, long[] to, int toAt) {
        to[toAt] = from[fromAt];
        to[toAt + 3] = from[fromAt + 3];
        to[toAt + 1] = from[fromAt + 1];
        to[toAt + 2] = from[fromAt + 2];
    }
}
