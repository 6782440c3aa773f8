package org.rankwarp.internal.workloads.trace;

import java.nio.ByteBuffer;

/** Reads {@link Records}, field by field. */
final class RecordCursor {
    private final PageStore store;
    private final ByteBuffer[] pages;
    private ByteBuffer bytes = ByteBuffer.allocate(0);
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
            int code = bytes.get(at++);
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
        ByteBuffer from = bytes;
        int next = at;
        long part = from.get(next++);
        long value = part & 0x7F;
        for (int shift = 7; part < 0; shift += 7) {
            part = from.get(next++);
            value |= (part & 0x7F) << shift;
        }
        at = next;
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
