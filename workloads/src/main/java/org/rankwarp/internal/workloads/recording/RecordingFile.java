package org.rankwarp.internal.workloads.recording;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Sha256;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.recording.RecordedRank;
import org.rankwarp.internal.mpi.recording.Recording;

/**
 * A stored recording, of which each rank can be read without the others. Thread-safe. Numbers here are big-endian.
 *
 * <pre>
 *   head     "rankwarp recording\n", format (4), ranks (4)
 *   blocks   each packed with zlib: the common one, and then each rank's
 *   index    for each block: offset (8), packed length (4), unpacked length (4), CRC-32C of the packed bytes (4)
 *   tail     CRC-32C of the head and the index (4)
 * </pre>
 */
@SuppressWarnings("ByteBufferBackingArray") // Each of these buffers was allocated here, and is whole.
public final class RecordingFile {
    /** The file in a recording's folder. It gets this name only once it is whole. */
    static final String NAME = "recording.rwr";

    /** Its name until then. */
    static final String INCOMPLETE_NAME = "recording.incomplete";

    static final String MAGIC = "rankwarp recording\n";
    static final int FORMAT = 1;
    static final int HEAD_BYTES = MAGIC.length() + 2 * Integer.BYTES;
    static final int ENTRY_BYTES = Long.BYTES + 3 * Integer.BYTES;

    /** No stream of zlib unpacks to more than so many times its length. */
    private static final long MOST_EXPANSION = 1100;

    private final Path file;
    private final ByteBuffer index;
    private final Recording recording;

    private RecordingFile(Path file) throws IOException {
        this.file = file;
        long size = Files.size(file);
        Fields.require(size >= HEAD_BYTES + ENTRY_BYTES + Integer.BYTES, "it is cut short");
        ByteBuffer head = bytes(0, HEAD_BYTES);
        int format = head.getInt(MAGIC.length());
        if (format != FORMAT) {
            throw new InputException(
                    file + ": this version of rankwarp reads recordings of format " + FORMAT + ", not " + format);
        }
        int rankCount = head.getInt(MAGIC.length() + Integer.BYTES);
        long indexBytes = (rankCount + 1L) * ENTRY_BYTES + Integer.BYTES;
        Fields.require(rankCount > 0 && indexBytes <= size - HEAD_BYTES, "it is cut short");
        index = bytes(size - indexBytes, Math.toIntExact(indexBytes));
        CRC32C sum = new CRC32C();
        sum.update(head.array());
        sum.update(index.array(), 0, index.capacity() - Integer.BYTES);
        Fields.require(
                (int) sum.getValue() == index.getInt(index.capacity() - Integer.BYTES),
                "it is cut short, or its index fails its checksum");
        byte[] common = block(0);
        recording = CommonBlock.read(new NumberReader(common, common.length), rankCount, this::readRank);
    }

    /** Whether the path is meant as a recording: any folder, or a file that begins like one. */
    public static boolean isRecording(Path path) {
        if (!Files.isRegularFile(path)) {
            return Files.isDirectory(path);
        }
        try (InputStream in = Files.newInputStream(path)) {
            return MAGIC.equals(new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1));
        } catch (IOException e) {
            throw TextFiles.cannotRead(path, e);
        }
    }

    /** Takes a recording's folder, or the file in it. */
    public static RecordingFile open(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve(NAME) : path;
        if (!Files.exists(file) && Files.exists(path.resolve(INCOMPLETE_NAME))) {
            throw new InputException(path + ": the recording is incomplete, since its run has not finished");
        }
        if (!Files.isRegularFile(file) || !isRecording(file)) {
            throw new InputException(path + ": " + (Files.exists(path) ? "" : "there is no such folder; ")
                    + "expected a folder with " + NAME + ", as 'rankwarp run --record DIR' makes");
        }
        return checked(file, "", () -> new RecordingFile(file));
    }

    public Recording recording() {
        return recording;
    }

    public Path path() {
        return file;
    }

    /** What a rank takes in memory. */
    public long unpackedBytes(int rank) {
        return index.getInt((rank + 1) * ENTRY_BYTES + Long.BYTES + Integer.BYTES);
    }

    /** Of the index, which holds the checksums of all else. */
    public String contentHash() {
        return "index-sha256:" + Sha256.hex(index.array());
    }

    private RecordedRank readRank(int rank) {
        return checked(file, " at rank " + rank, () -> RankBlocks.read(block(rank + 1), rank, recording));
    }

    private byte[] block(int number) throws IOException {
        ByteBuffer entry = index.slice(number * ENTRY_BYTES, ENTRY_BYTES);
        ByteBuffer packed = bytes(entry.getLong(), entry.getInt());
        int length = entry.getInt();
        CRC32C sum = new CRC32C();
        sum.update(packed.array());
        Fields.require((int) sum.getValue() == entry.getInt(), "a block fails its checksum");
        Fields.require(length > 0 && length <= MOST_EXPANSION * packed.capacity(), "a block has a wrong length");
        byte[] block = new byte[length];
        try (Inflater inflater = new Inflater()) {
            inflater.setInput(packed.array());
            Fields.require(inflater.inflate(block) == length, "a block has a wrong length");
        } catch (DataFormatException e) {
            throw new IllegalArgumentException(e);
        }
        return block;
    }

    private ByteBuffer bytes(long offset, int length) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Fields.require(offset >= 0 && length >= 0 && offset <= channel.size() - length, "it is cut short");
            ByteBuffer bytes = ByteBuffer.allocate(length);
            while (bytes.hasRemaining()) {
                Fields.require(channel.read(bytes, offset + bytes.position()) >= 0, "it is cut short");
            }
            return bytes;
        }
    }

    private static <T> T checked(Path file, String place, Reading<T> reading) {
        String damaged = file + ": the recording is damaged" + place + ": ";
        try {
            return reading.read();
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        } catch (MalformedException e) {
            throw new InputException(damaged + e.getMessage(), e);
        } catch (IndexOutOfBoundsException
                | IllegalArgumentException
                | ArithmeticException
                | MpiError
                | BufferUnderflowException e) {
            throw new InputException(damaged + "its contents do not follow the format", e);
        }
    }

    @FunctionalInterface
    private interface Reading<T> {
        T read() throws IOException;
    }
}
