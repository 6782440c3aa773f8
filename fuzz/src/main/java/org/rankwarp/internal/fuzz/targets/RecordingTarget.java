package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;

/** Recordings, whose blocks are packed and sealed after each change, and then replayed. */
final class RecordingTarget implements Target {
    private static final byte[] MAGIC = "rankwarp recording\n".getBytes(ISO_8859_1);
    private static final int HEAD_BYTES = MAGIC.length + 8;
    private static final int ENTRY_BYTES = 20;

    private final Path file;

    RecordingTarget(Path folder) {
        file = folder.resolve("recording.rwr");
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of("messages", "collectives", "windows", "waits", "cancels")
                .map(name -> unsealed(Disk.resource(name + ".rwr")))
                .toList();
    }

    @Override
    public void read(byte[] input) {
        Disk.write(file, sealed(Blocks.split(input)));
        String first = Runs.outcome(1, "trace=" + file);
        String second = Runs.outcome(3, "trace=" + file);
        if (!first.equals(Runs.CUT_SHORT) && !second.equals(Runs.CUT_SHORT)) {
            Fault.unlessEqual("on three threads, the answer is another", first, second);
        }
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        return message.startsWith(file.toString()) || message.startsWith("this run is over a limit");
    }

    @Override
    public boolean isText() {
        return false;
    }

    private static byte[] unsealed(byte[] recording) {
        ByteBuffer bytes = ByteBuffer.wrap(recording);
        int count = bytes.getInt(HEAD_BYTES - 4) + 1;
        List<byte[]> blocks = new ArrayList<>();
        for (int left = count; left > 0; left--) {
            int entry = recording.length - 4 - left * ENTRY_BYTES;
            try (InputStream in = new InflaterInputStream(
                    new ByteArrayInputStream(recording, (int) bytes.getLong(entry), bytes.getInt(entry + 8)))) {
                blocks.add(in.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Blocks.join(blocks);
    }

    private static byte[] sealed(List<byte[]> blocks) {
        ByteBuffer headAndIndex = ByteBuffer.allocate(HEAD_BYTES + blocks.size() * ENTRY_BYTES + 4);
        headAndIndex.put(MAGIC).putInt(1).putInt(blocks.size() - 1);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(headAndIndex.array(), 0, HEAD_BYTES);
        try (Deflater deflater = new Deflater(Deflater.NO_COMPRESSION)) {
            for (byte[] block : blocks) {
                byte[] packed = new byte[2 * block.length + 64];
                deflater.reset();
                deflater.setInput(block);
                deflater.finish();
                int length = deflater.deflate(packed);
                headAndIndex.putLong(out.size()).putInt(length).putInt(block.length);
                headAndIndex.putInt(Blocks.checksum(packed, 0, length));
                out.write(packed, 0, length);
            }
        }
        headAndIndex.putInt(Blocks.checksum(headAndIndex.array(), 0, headAndIndex.position()));
        out.write(headAndIndex.array(), HEAD_BYTES, headAndIndex.capacity() - HEAD_BYTES);
        return out.toByteArray();
    }
}
