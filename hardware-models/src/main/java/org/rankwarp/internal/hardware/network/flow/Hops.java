package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;

/**
 * The hops of all flows, in one array. A route ends at a hop with the link {@link #END}: loops that look for it are not
 * unrolled, which for a dozen hops would only lengthen the compiler's work.
 */
final class Hops {
    /** The link's offset in {@link WaterLinks}. */
    static final int LINK = 0;

    /** As in the route, and 0 on a pipe. */
    static final int WEIGHT = 1;

    /** Where the hop stands among its link's members. */
    static final int POSITION = 2;

    static final int BUNDLE = 3;
    static final int WORDS = 4;
    static final int END = 0;

    private static final int HOPS_PER_UNIT = 2;
    private static final int NONE = 0;

    int[] words = new int[1 << 12];

    /** By size in units: the first free route, which names the next. */
    private int[] free = new int[64];

    private int used = WORDS;

    /** Makes room for a route and marks its end. */
    int allocate(int hopCount) {
        int units = units(hopCount);
        int first = units < free.length ? free[units] : NONE;
        if (first == NONE) {
            first = extend(units);
        } else {
            free[units] = words[first + POSITION];
        }
        words[first + hopCount * WORDS + LINK] = END;
        return first;
    }

    void release(int first, int hopCount) {
        int units = units(hopCount);
        words[first + POSITION] = free[units];
        free[units] = first;
    }

    private static int units(int hopCount) {
        return hopCount / HOPS_PER_UNIT + 1;
    }

    private int extend(int units) {
        if (units >= free.length) {
            free = Arrays.copyOf(free, 2 * units);
        }
        int first = used;
        words = Room.atLeast(words, first + (long) units * HOPS_PER_UNIT * WORDS);
        used = first + units * HOPS_PER_UNIT * WORDS;
        return first;
    }
}
