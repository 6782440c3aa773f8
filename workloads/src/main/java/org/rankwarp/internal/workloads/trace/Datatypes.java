package org.rankwarp.internal.workloads.trace;

/** SimGrid's codes for the types of elements. */
final class Datatypes {
    /** What the recorder writes for a derived type, whose size it does not keep. */
    static final int DERIVED = -1;

    static final int LAST_CODE = 59;
    static final String EXPECTED = "a type code from -1 to " + LAST_CODE;

    private static final byte[] BYTES = {
        8, 4, 1, 2, 8, 4, 1, 8, 1, 1, 2, 4, 8, 8, 16, 4, 1, 1, 2, 4, 8, 1, 2, 4, 8, 8, 16, 32, 8, 8,
        8, 16, 16, 8, 8, 8, 16, 16, 4, 4, 8, 16, 8, 16, 16, 4, 2, 4, 8, 16, 32, 1, 8, 16, 32, 0, 0, 1, 8, 8
    };

    /** So many of the largest elements still fit a record. */
    static final long MOST_ELEMENTS = 1L << 56;

    private Datatypes() {}

    static boolean isCode(double code) {
        return code >= DERIVED && code <= LAST_CODE && code == (int) code;
    }

    static int bytesOf(int code) {
        return code == DERIVED ? 0 : BYTES[code];
    }
}
