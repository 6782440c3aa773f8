package org.rankwarp.internal.workloads.goal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

/**
 * Guesses where a file can be cut: after a line that closes a block. A guess inside a comment does no harm, because the
 * piece before it then reads on, and the piece that began there is dropped.
 */
final class PieceStarts {
    private static final int PROBE_BYTES = 8192;
    private static final int NONE = -1;

    private PieceStarts() {}

    /** Rising offsets about {@code pieceBytes} apart, the first being the text's start; just one for gzip. */
    static long[] find(Path file, int pieceBytes, WorkerTeam team) throws IOException {
        long sizeBytes = Files.size(file);
        long[] starts = new long[Math.toIntExact(Math.ceilDiv(sizeBytes, pieceBytes))];
        try (BufferedInputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
            if (starts.length <= 1 || Signature.GZIP.begins(bytes)) {
                return new long[1];
            }
            starts[0] = Signature.BYTE_ORDER_MARK.begins(bytes) ? Signature.BYTE_ORDER_MARK.length() : 0;
        }
        try (FileChannel channel = FileChannel.open(file)) {
            team.forEachTask(starts.length - 1, task -> {
                long from = (task + 1L) * pieceBytes;
                starts[task + 1] = afterClosingLine(channel, from, Math.min(from + pieceBytes, sizeBytes - 1));
            });
        }
        int count = 0;
        for (long start : starts) {
            if (start != NONE) {
                starts[count++] = start;
            }
        }
        return Arrays.copyOf(starts, count);
    }

    private static long afterClosingLine(FileChannel channel, long from, long to) {
        byte[] probe = new byte[(int) Math.min(PROBE_BYTES, to - from)];
        boolean closing = false;
        boolean commented = false;
        long offset = from;
        while (offset < to) {
            int read = read(channel, ByteBuffer.wrap(probe, 0, (int) Math.min(probe.length, to - offset)), offset);
            if (read < 0) {
                break;
            }
            for (int i = 0; i < read; i++) {
                if (probe[i] == '\n') {
                    if (closing) {
                        return offset + i + 1;
                    }
                    commented = false;
                } else if (probe[i] == '/') {
                    commented = true;
                } else if (probe[i] == '}' && !commented) {
                    closing = true;
                }
            }
            offset += read;
        }
        return NONE;
    }

    private static int read(FileChannel channel, ByteBuffer buffer, long offset) {
        try {
            return channel.read(buffer, offset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
