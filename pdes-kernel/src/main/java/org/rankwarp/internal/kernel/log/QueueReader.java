package org.rankwarp.internal.kernel.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.wire.DocumentContext;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.StorageException;

/** Reads the batches of a queue in any order, and changes none of its files. */
public final class QueueReader implements AutoCloseable {
    /** Chronicle's own files in a queue's folder. Each entry of our index there has its own checksum. */
    public static final List<String> CHRONICLE_FILES = List.of(ChronicleQueues.DATA, ChronicleQueues.METADATA);

    private final Path folder;
    private final int fieldCount;
    private final List<Batch> batches = new ArrayList<>();
    private final int sealedCount;
    private @Nullable SingleChronicleQueue queue;
    private @Nullable ExcerptTailer tailer;
    private byte[] bytes = {};

    /**
     * @param sealedCount how many batches are known to have been written; each of them must be whole
     * @param withTail whether later ones count too, as far as they are whole
     */
    public QueueReader(Path folder, int fieldCount, int sealedCount, boolean withTail) {
        this.folder = folder;
        this.fieldCount = fieldCount;
        this.sealedCount = sealedCount;
        Path indexFile = folder.resolve(ChronicleQueues.INDEX);
        byte[] index = readIndex(indexFile);
        int entries =
                withTail ? index.length / Batch.ENTRY_BYTES : Math.min(sealedCount, index.length / Batch.ENTRY_BYTES);
        while (batches.size() < entries) {
            Batch batch = Batch.fromEntry(index, batches.size() * Batch.ENTRY_BYTES);
            if (batch == null) {
                break;
            }
            batches.add(batch);
        }
        if (batches.size() < sealedCount) {
            throw StorageException.damaged(
                    indexFile,
                    "entry " + (batches.size() + 1) + " of " + sealedCount
                            + (batches.size() < entries ? " fails its checksum" : " is missing"));
        }
        for (String name : sealedCount == 0 ? List.<String>of() : CHRONICLE_FILES) {
            if (!Files.exists(folder.resolve(name))) {
                throw StorageException.cannotRead(folder.resolve(name), new NoSuchFileException(name));
            }
        }
    }

    public List<Batch> batches() {
        return batches;
    }

    /** Shows a batch's events in one array, which it writes over. A torn batch of the tail has none. */
    public void read(int number, Consumer<long[]> visitor) {
        try {
            if (requireWhole(number)) {
                BatchCodec.decode(bytes, batches.get(number), fieldCount, visitor);
            }
        } catch (MalformedException e) {
            throw damaged(number, "is malformed: " + e.getMessage());
        }
    }

    /** Loads a batch. Returns false if it is of the tail, and torn. */
    boolean requireWhole(int number) {
        String problem = load(number, batches.get(number));
        if (problem != null && number < sealedCount) {
            throw damaged(number, problem);
        }
        return problem == null;
    }

    private StorageException damaged(int number, String problem) {
        return StorageException.damaged(folder.resolve(ChronicleQueues.DATA), "batch " + (number + 1) + " " + problem);
    }

    @Override
    public void close() {
        if (queue != null) {
            queue.close();
        }
    }

    private byte[] readIndex(Path file) {
        try {
            return sealedCount == 0 && !Files.exists(file) ? new byte[0] : Files.readAllBytes(file);
        } catch (IOException e) {
            throw StorageException.cannotRead(file, e);
        }
    }

    /** Returns what is wrong with the batch, or null. */
    private @Nullable String load(int number, Batch batch) {
        try {
            if (!ChronicleOffsets.lieInFile(folder.resolve(ChronicleQueues.DATA), number)) {
                return "cannot be found";
            }
            ExcerptTailer reading = tailer();
            if (!reading.moveToIndex(number)) {
                return "cannot be found";
            }
            try (DocumentContext document = reading.readingDocument()) {
                Bytes<?> contents = document.isPresent() ? document.wire().bytes() : null;
                if (contents == null || batch.lengthBytes() < 0 || contents.readRemaining() < batch.lengthBytes()) {
                    return "is cut short";
                }
                bytes = bytes.length < batch.lengthBytes() ? new byte[2 * batch.lengthBytes()] : bytes;
                contents.read(bytes, 0, batch.lengthBytes());
            }
        } catch (Exception | AssertionError | InternalError e) {
            // Chronicle throws checked exceptions without declaring them.
            return "cannot be read, or the file's header or " + ChronicleQueues.METADATA + " cannot";
        }
        return Batch.checksumOf(bytes, 0, batch.lengthBytes()) == batch.checksum() ? null : "fails its checksum";
    }

    private ExcerptTailer tailer() {
        if (queue == null) {
            queue = ChronicleQueues.open(folder, true);
        }
        if (tailer == null) {
            tailer = queue.createTailer();
        }
        return tailer;
    }
}
