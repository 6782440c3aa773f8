package org.rankwarp.internal.kernel.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * The offsets by which Chronicle finds a document in its data file. No checksum guards them, and it fills the heap with
 * a list of chunks if one points far beyond the end. They are little-endian, in a table of tables.
 */
final class ChronicleOffsets {
    // In the file's header.
    private static final int WRITE_POSITION = 0x40;
    private static final int TOP_TABLE = 0x98;

    // From the start of a table's document to its entries.
    private static final int TOP_ENTRIES = 0x28;
    private static final int LOWER_ENTRIES = 0x20;

    private static final int ENTRIES_PER_TABLE = 4096;

    private ChronicleOffsets() {}

    /** Whether all on the way to that document lie in the file. */
    static boolean lieInFile(Path data, int document) throws IOException {
        int entry = document / ChronicleQueues.INDEX_SPACING;
        try (FileChannel file = FileChannel.open(data)) {
            long top = offsetAt(file, TOP_TABLE);
            long lower =
                    top < 0 ? -1 : offsetAt(file, top + TOP_ENTRIES + (long) Long.BYTES * (entry / ENTRIES_PER_TABLE));
            return offsetAt(file, WRITE_POSITION) >= 0
                    && (lower == 0
                            || (lower > 0
                                    && offsetAt(
                                                    file,
                                                    lower
                                                            + LOWER_ENTRIES
                                                            + (long) Long.BYTES * (entry % ENTRIES_PER_TABLE))
                                            >= 0));
        }
    }

    /** Negative if it is not within the file; 0 if it has not been written. */
    private static long offsetAt(FileChannel file, long position) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return file.read(bytes, position) == Long.BYTES && bytes.getLong(0) < file.size() ? bytes.getLong(0) : -1;
    }
}
