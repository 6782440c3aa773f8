package org.rankwarp.internal.kernel.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.wire.DocumentContext;
import org.rankwarp.internal.kernel.record.StorageException;

/** Appends events to a new queue, a batch to a document. One thread at a time. */
public final class QueueWriter implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 15;

    /** A write to a mapped page fails badly, so the log stops while the disk still has room for the other workers. */
    private static final long SPARE_DISK_BYTES = 4 << 20;

    private final Path folder;
    private final BatchCodec batch;
    private final FileStore disk;
    private final FileChannel index;
    private final SingleChronicleQueue queue;
    private final ExcerptAppender appender;
    private int batchCount;

    public QueueWriter(Path folder) {
        this.folder = folder;
        batch = new BatchCodec();
        try {
            disk = Files.getFileStore(Files.createDirectory(folder));
            requireRoom();
            index = FileChannel.open(
                    folder.resolve(ChronicleQueues.INDEX), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            queue = ChronicleQueues.open(folder, false);
            appender = queue.createAppender();
            // The worker writes it, and the engine's own thread flushes it.
            appender.singleThreadedCheckDisabled(true);
        } catch (IOException | RuntimeException | InternalError | ExceptionInInitializerError e) {
            throw StorageException.cannotWrite(folder, e);
        }
    }

    /** Takes from 3 to 9 fields, always as many, and returns their {@link EventHash}. */
    public long add(long[] fields) {
        long hash = batch.add(fields);
        if (batch.sizeBytes() >= BATCH_BYTES) {
            flush();
        }
        return hash;
    }

    /** Writes out all that was added, so that it outlives this process, and returns the number of batches. */
    public int flush() {
        if (batch.sizeBytes() == 0) {
            return batchCount;
        }
        try {
            requireRoom();
            try (DocumentContext document = appender.writingDocument()) {
                document.wire().bytes().write(batch.bytes(), 0, batch.sizeBytes());
            }
            // The entry comes second, so the index names no batch that is not whole.
            ByteBuffer entry = batch.describe().toEntry();
            while (entry.hasRemaining()) {
                index.write(entry);
            }
        } catch (IOException | RuntimeException | InternalError e) {
            throw StorageException.cannotWrite(folder, e);
        }
        batch.clear();
        return ++batchCount;
    }

    /** Makes what was flushed outlive a crash of the computer. */
    public void force() {
        try {
            index.force(true);
            for (String name : batchCount == 0 ? List.<String>of() : QueueReader.CHRONICLE_FILES) {
                try (FileChannel file = FileChannel.open(folder.resolve(name))) {
                    file.force(true);
                }
            }
        } catch (IOException e) {
            throw StorageException.cannotWrite(folder, e);
        }
    }

    /** What was not flushed is lost. */
    @Override
    public void close() {
        try (index;
                queue) {
            appender.close();
        } catch (IOException | RuntimeException | InternalError e) {
            throw StorageException.cannotWrite(folder, e);
        }
    }

    private void requireRoom() throws IOException {
        if (disk.getUsableSpace() < SPARE_DISK_BYTES) {
            throw new IOException("the disk is full");
        }
    }
}
