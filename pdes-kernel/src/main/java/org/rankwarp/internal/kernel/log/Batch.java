package org.rankwarp.internal.kernel.log;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The entry of a batch of events in its queue's index, by which a reader passes over what it does not need. It is six
 * big-endian longs: these four bounds; the count (high) and the CRC-32C of the batch (low); and the length of the batch
 * (high) and the CRC-32C of the entry's other bytes (low).
 */
public record Batch(
        long earliestPs, long latestPs, long lowestActor, long highestActor, int count, int checksum, int lengthBytes) {
    static final int ENTRY_BYTES = 48;

    ByteBuffer toEntry() {
        ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES)
                .putLong(earliestPs)
                .putLong(latestPs)
                .putLong(lowestActor)
                .putLong(highestActor)
                .putInt(count)
                .putInt(checksum)
                .putInt(lengthBytes);
        return entry.putInt(checksumOf(entry.array(), 0, entry.position())).flip();
    }

    /** Null if the entry fails its checksum. */
    static @Nullable Batch fromEntry(byte[] index, int at) {
        ByteBuffer entry = ByteBuffer.wrap(index, at, ENTRY_BYTES);
        Batch batch = new Batch(
                entry.getLong(),
                entry.getLong(),
                entry.getLong(),
                entry.getLong(),
                entry.getInt(),
                entry.getInt(),
                entry.getInt());
        return entry.getInt() == checksumOf(index, at, ENTRY_BYTES - Integer.BYTES) ? batch : null;
    }

    static int checksumOf(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    /** Readers rely on it, to pass over batches and to merge them. */
    boolean spans(long timePs, long actor) {
        return timePs >= Math.max(0, earliestPs) && timePs <= latestPs && actor >= lowestActor && actor <= highestActor;
    }

    boolean mayHold(Selection selection) {
        return selection.touches(earliestPs, latestPs, lowestActor, highestActor);
    }
}
