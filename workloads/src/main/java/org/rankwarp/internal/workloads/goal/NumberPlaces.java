package org.rankwarp.internal.workloads.goal;

import java.util.Arrays;

/** Where the peers, tags and amounts of a block stand in its text, in the order of the text. */
final class NumberPlaces {
    static final int PEER = 0;
    static final int TAG = 1;
    static final int SIZE = 2;
    static final int DURATION = 3;

    /** Each place has a start, an end, an operation and one of the meanings above. */
    static final int INTS = 4;

    static final int START = 0;
    static final int END = 1;
    static final int OPERATION = 2;
    static final int MEANING = 3;

    /** A block with more does not fit the window, so its places are of no use. */
    private static final int MAX_INTS = INTS * LineWindow.MAX_LINE_BYTES / 2;

    int[] ints = new int[256 * INTS];
    int intCount;

    void add(int start, int end, int operation, int meaning) {
        int at = intCount;
        if (at == ints.length) {
            if (at >= MAX_INTS) {
                return;
            }
            ints = Arrays.copyOf(ints, 2 * at);
        }
        ints[at + START] = start;
        ints[at + END] = end;
        ints[at + OPERATION] = operation;
        ints[at + MEANING] = meaning;
        intCount = at + INTS;
    }
}
