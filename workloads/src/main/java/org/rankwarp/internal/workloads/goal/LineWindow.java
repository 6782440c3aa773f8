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
    private long startOffset;
    private long pauseOffset;
    private int filled;
    private boolean exhausted;

    byte[] bytes() {
        return bytes;
    }

    void open(InputStream newSource, long offset) {
        source = newSource;
        sourceOffset = offset;
        startOffset = offset;
        pauseOffset = Long.MAX_VALUE;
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

    /** Where in the text the first byte stands. */
    long startOffset() {
        return startOffset;
    }

    /** Whether dropping so many bytes would let enough new ones in to be worth moving the others. */
    boolean gainsByDropping(int byteCount) {
        return byteCount >= CAPACITY / 4 && !exhausted && sourceOffset < pauseOffset;
    }

    /** Drops some of the bytes shown, adds the following lines, and returns how many bytes are shown now. */
    int slide(int dropped, long line) throws IOException {
        filled -= dropped;
        startOffset += dropped;
        System.arraycopy(bytes, dropped, bytes, 0, filled);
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
        int shown = filled;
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
