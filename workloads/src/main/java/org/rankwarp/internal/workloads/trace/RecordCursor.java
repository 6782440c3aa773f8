package org.rankwarp.internal.workloads.trace;

import java.nio.ByteBuffer;

/** Reads {@link Records}, field by field. */
final class RecordCursor {
    private final PageStore store;
    private final ByteBuffer[] pages;
    private final byte[] copied = new byte[Records.LONGEST_FIXED_RECORD];
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    /** Numbers are read from an array, which takes far less code: the page's own, or a copy of a mapped record. */
    private byte[] array = copied;

    private int arrayStart;
    private int page;
    private int at;
    private int line;

    RecordCursor(PageStore store) {
        this.store = store;
        this.pages = store.pages();
    }

    /** Moves to the first field of the record at a cursor, following links. Returns LINK at the rank's end. */
    Action open(long cursor) {
        for (long next = cursor; next != 0; next = bytes.getLong(at)) {
            page = Records.page(next);
            bytes = pages[page];
            at = Records.offset(next);
            if (bytes.hasArray()) {
                array = bytes.array();
                arrayStart = 0;
            } else {
                bytes.get(at, copied, 0, Math.min(copied.length, bytes.limit() - at));
                array = copied;
                arrayStart = at;
            }
            int code = array[at++ - arrayStart];
            if (code != Action.LINK.code()) {
                line = (int) number();
                return Action.ofCode(code);
            }
        }
        at--;
        return Action.LINK;
    }

    /** Moves past the fields of the record that was just opened, unless it is a collective. */
    void skipFields(Action action) {
        int numbers = switch (action) {
            case WAIT_ALL, COMPUTE, SLEEP -> 0;
            case SEND_RECV -> 4;
            default -> 3;
        };
        for (int i = 0; i < numbers; i++) {
            number();
        }
        at += action == Action.COMPUTE || action == Action.SLEEP ? Double.BYTES : 0;
    }

    long cursor() {
        return Records.cursor(page, at);
    }

    ByteBuffer bytes() {
        return bytes;
    }

    /** Returns where that many bytes begin, and moves past them. */
    int take(int length) {
        at += length;
        return at - length;
    }

    long number() {
        byte[] from = array;
        int next = at - arrayStart;
        long part = from[next++];
        long value = part & 0x7F;
        for (int shift = 7; part < 0; shift += 7) {
            part = from[next++];
            value |= (part & 0x7F) << shift;
        }
        at = next + arrayStart;
        return value;
    }

    int rankOrTag() {
        return (int) (number() - 1);
    }

    double real() {
        return bytes.getDouble(take(Double.BYTES));
    }

    /** The file and line of the record. */
    String place() {
        return store.place(page, line);
    }
}
