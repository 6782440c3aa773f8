package org.rankwarp.internal.workloads.trace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands a file out in chunks of whole lines, to one thread at a time. */
final class TextChunks {
    private static final int LONGEST_LINE_BYTES = 1 << 27;

    private final Path file;
    private final InputStream text;
    private byte[] rest = {};
    private int handedOut;
    private boolean exhausted;

    /** A thread's buffer. */
    static final class Chunk {
        byte[] bytes;
        int length;
        int index;

        /** Why the text breaks off after these lines. */
        @Nullable
        String problem;

        Chunk(int capacity) {
            bytes = new byte[capacity + 1];
        }
    }

    TextChunks(Path file, InputStream text) {
        this.file = file;
        this.text = text;
    }

    Path file() {
        return file;
    }

    /** Fills the chunk, unless the file is at its end. The last line gets a line end if it lacks one. */
    synchronized boolean next(Chunk chunk) {
        if (exhausted) {
            return false;
        }
        if (chunk.bytes.length <= rest.length + 1) {
            chunk.bytes = new byte[2 * rest.length + 1];
        }
        System.arraycopy(rest, 0, chunk.bytes, 0, rest.length);
        chunk.problem = null;
        int filled = fill(chunk, rest.length);
        while (!exhausted && needsMore(chunk.bytes, filled)) {
            if (filled >= LONGEST_LINE_BYTES) {
                breakOff(chunk, "the line is longer than 128 MiB; expected one action a line");
            } else {
                chunk.bytes = Arrays.copyOf(chunk.bytes, 2 * filled + 1);
                filled = fill(chunk, filled);
            }
        }
        if (exhausted && chunk.problem == null && filled > 0 && chunk.bytes[filled - 1] != '\n') {
            chunk.bytes[filled++] = '\n';
        }
        chunk.length = wholeLines(chunk.bytes, filled);
        chunk.index = handedOut++;
        rest = Arrays.copyOfRange(chunk.bytes, chunk.length, filled);
        return true;
    }

    synchronized boolean isExhausted() {
        return exhausted;
    }

    /** The first chunk goes on past any comments, since its first field tells a trace from a list. */
    private boolean needsMore(byte[] bytes, int filled) {
        int length = wholeLines(bytes, filled);
        if (handedOut > 0 || filled >= LONGEST_LINE_BYTES) {
            return length == 0;
        }
        Fields fields = new Fields();
        fields.open(bytes);
        while (fields.position() < length && !fields.hasField()) {
            fields.skipLine(length);
        }
        return fields.position() >= length;
    }

    private int fill(Chunk chunk, int from) {
        int filled = from;
        try {
            while (filled < chunk.bytes.length - 1 && !exhausted) {
                int read = text.read(chunk.bytes, filled, chunk.bytes.length - 1 - filled);
                exhausted = read < 0;
                filled += Math.max(0, read);
            }
        } catch (IOException e) {
            String reason = e.getMessage() == null ? "it ends too early" : e.getMessage();
            breakOff(chunk, "the file cannot be read from here on (" + reason + "). Is it truncated or damaged?");
        }
        return filled;
    }

    private void breakOff(Chunk chunk, String problem) {
        chunk.problem = problem;
        exhausted = true;
    }

    /** A CR in the last byte may be half of a CRLF, so it does not count. */
    private static int wholeLines(byte[] bytes, int filled) {
        int end = filled;
        while (end > 0 && bytes[end - 1] != '\n' && (bytes[end - 1] != '\r' || end == filled)) {
            end--;
        }
        return end;
    }
}
