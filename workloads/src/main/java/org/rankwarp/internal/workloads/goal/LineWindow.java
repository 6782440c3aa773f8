package org.rankwarp.internal.workloads.goal;

import java.io.IOException;
import java.io.InputStream;

/** A buffer that slides over a stream and shows whole lines only, so that a scanner stops at a line end unaided. */
final class LineWindow {
    static final int MAX_LINE_BYTES = 256 * 1024;

    private static final int CAPACITY = MAX_LINE_BYTES + 1;

    /** Has room to read eight bytes at once from any place in a line. */
    private final byte[] bytes = new byte[CAPACITY + 2 * Long.BYTES];

    private InputStream source = InputStream.nullInputStream();
    private long sourceOffset;
    private long pauseOffset;
    private int shown;
    private int filled;
    private boolean exhausted;

    byte[] bytes() {
        return bytes;
    }

    void open(InputStream newSource, long offset) {
        source = newSource;
        sourceOffset = offset;
        pauseOffset = Long.MAX_VALUE;
        shown = 0;
        filled = 0;
        exhausted = false;
    }

    /** Shows nothing from this offset on, which is the start of a line, until it is moved. */
    void pauseAt(long offset) {
        pauseOffset = offset;
    }

    boolean isExhausted() {
        return exhausted;
    }

    /** Replaces the lines shown by the following ones, and returns how many bytes these have. */
    int slide(long line) throws IOException {
        filled -= shown;
        System.arraycopy(bytes, shown, bytes, 0, filled);
        if (!exhausted) {
            int wanted = (int) Math.min(CAPACITY - filled, pauseOffset - sourceOffset);
            int read = source.readNBytes(bytes, filled, wanted);
            sourceOffset += read;
            filled += read;
            exhausted = read < wanted;
            if (exhausted && filled > 0 && bytes[filled - 1] != '\n') {
                bytes[filled++] = '\n';
            }
        }
        shown = filled;
        while (shown > 0 && bytes[shown - 1] != '\n' && (bytes[shown - 1] != '\r' || shown == filled)) {
            shown--;
        }
        if (shown == 0 && filled == CAPACITY) {
            throw new LineProblem(
                    line, "the line is longer than " + MAX_LINE_BYTES + " bytes; expected one statement a line");
        }
        return shown;
    }
}
