package org.rankwarp.internal.workloads.trace;

import java.util.Arrays;
import java.util.List;

/**
 * How the fields of a plain line become a record, as numbers and not as code: then a kind of action that first occurs
 * late in a trace does not make the JVM compile the scan again.
 */
final class PlainLayout {
    /** More than any plain line has. */
    static final int MOST_FIELDS = 8;

    /** The index of a field that is always 0, and of one that is a type whose elements add 1 to a record's number. */
    static final int ZERO = MOST_FIELDS;

    static final int UNIT_TYPE = MOST_FIELDS + 1;

    private static final long INT = Integer.MAX_VALUE;
    private static final long COUNT = Datatypes.MOST_ELEMENTS - 1;
    private static final long TYPE = Datatypes.LAST_CODE;

    /** The lower-case letters of the name, the last in the lowest byte. */
    final long key;

    final int code;
    final long[] largest;
    final int fieldCount;

    /** How many numbers the record has, code and line included. */
    int numberCount = 2;

    /** The fields that are stored first, each plus 1. */
    int first = ZERO;

    int second = ZERO;

    /** The second field if that is a rank. The first always is. */
    int secondPeer = ZERO;

    /** The third number is a count times its type's size plus an offset, and the fourth the same without one. */
    int count = ZERO;

    int type = ZERO;
    int offset;
    int lastCount = ZERO;
    int lastType = ZERO;

    /** All ones if the action names a rank, and if it sends to the first. */
    int peerMask;

    int sendMask;

    boolean isSynchronous;
    boolean hasReal;

    private PlainLayout(Action action, long... largest) {
        long letters = 0;
        for (int i = 0; i < action.label().length(); i++) {
            letters =
                    letters << Byte.SIZE | Character.toLowerCase(action.label().charAt(i));
        }
        this.key = letters;
        this.code = action.code();
        this.fieldCount = largest.length;
        this.largest = Arrays.copyOf(largest, MOST_FIELDS);
    }

    static List<PlainLayout> all() {
        PlainLayout compute = new PlainLayout(Action.COMPUTE, Long.MAX_VALUE);
        compute.hasReal = true;
        return List.of(
                message(Action.SEND, true),
                message(Action.ISEND, true),
                message(Action.SSEND, true),
                message(Action.ISSEND, true),
                message(Action.RECV, false),
                message(Action.IRECV, false),
                sendAndReceive(),
                request(Action.WAIT),
                request(Action.TEST),
                new PlainLayout(Action.WAIT_ALL),
                new PlainLayout(Action.WAIT_ALL, Long.MAX_VALUE),
                compute);
    }

    private static PlainLayout message(Action action, boolean isSend) {
        PlainLayout layout = new PlainLayout(action, INT, INT, COUNT, TYPE).storing(0, 1, 2, 3);
        layout.sendMask = isSend ? -1 : 0;
        layout.isSynchronous = action == Action.SSEND || action == Action.ISSEND;
        return layout;
    }

    private static PlainLayout sendAndReceive() {
        PlainLayout layout = new PlainLayout(Action.SEND_RECV, COUNT, INT, COUNT, INT, TYPE, TYPE).storing(1, 3, 0, 4);
        layout.secondPeer = layout.second;
        layout.lastCount = 2;
        layout.lastType = 5;
        layout.numberCount++;
        layout.sendMask = -1;
        return layout;
    }

    private static PlainLayout request(Action action) {
        PlainLayout layout = new PlainLayout(action, INT, INT, INT).storing(0, 1, 2, UNIT_TYPE);
        layout.secondPeer = layout.second;
        layout.offset = 1;
        return layout;
    }

    private PlainLayout storing(int firstField, int secondField, int countField, int typeField) {
        first = firstField;
        second = secondField;
        count = countField;
        type = typeField;
        numberCount += 3;
        peerMask = -1;
        return this;
    }
}
