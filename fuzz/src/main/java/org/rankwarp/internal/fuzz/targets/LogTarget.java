package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.LogComparison;
import org.rankwarp.internal.simulator.log.LogListing;
import org.rankwarp.internal.simulator.log.Resumption;
import org.rankwarp.internal.simulator.settings.RunSettings;

/**
 * A log, which is listed, compared with the one that it came from, and opened to be resumed. The blocks of an input are
 * the manifest, the progress, a batch's entry in the index, the batch, and the heads of Chronicle's two files.
 */
final class LogTarget implements Target {
    private static final String QUEUE = "events-1-0-0/";
    private static final String CHECKSUM_FIELD = ",\n  \"crc32c\" : \"";
    private static final int ENTRY_BYTES = 48;
    private static final int KEPT_ENTRY_BYTES = 36;
    private static final int CHRONICLE_HEAD_BYTES = 512;

    private final Path original;
    private final Path log;
    private final byte[] data;
    private final byte[] metadata;
    private final int batchStart;
    private final List<byte[]> seed;

    LogTarget(Path folder) {
        original = folder.resolve("original");
        log = folder.resolve("log");
        Disk.writeTree(original, Map.of());
        Runs.outcome(1, "workload=allreduce", "ranks=4", "workload.compute=1us", "log.folder=" + original);
        Disk.writeTree(log, Disk.readTree(original));
        data = Disk.read(log.resolve(QUEUE + "19700101F.cq4"));
        metadata = Disk.read(log.resolve(QUEUE + "metadata.cq4t"));
        ByteBuffer entry = ByteBuffer.wrap(Disk.read(log.resolve(QUEUE + "index")));
        int length = entry.getInt(KEPT_ENTRY_BYTES + 4);
        batchStart = IntStream.range(0, data.length - length)
                .filter(at -> data[at] != 0 && Blocks.checksum(data, at, length) == entry.getInt(KEPT_ENTRY_BYTES))
                .findFirst()
                .orElseThrow();
        seed = List.of(
                unsealed("log.json"),
                unsealed("progress.json"),
                Arrays.copyOf(entry.array(), KEPT_ENTRY_BYTES),
                Arrays.copyOfRange(data, batchStart, batchStart + length),
                Arrays.copyOf(data, CHRONICLE_HEAD_BYTES),
                Arrays.copyOf(metadata, CHRONICLE_HEAD_BYTES));
    }

    /** A queue without a checksum is one of a killed run, whose Chronicle files nothing guards. */
    private byte[] unsealed(String name) {
        String text = new String(Disk.read(log.resolve(name)), UTF_8);
        return text.substring(0, text.lastIndexOf(CHECKSUM_FIELD))
                .replaceFirst("\"checksum\" : \\d+,", "")
                .getBytes(UTF_8);
    }

    @Override
    public List<byte[]> seeds() {
        return List.of(Blocks.join(seed));
    }

    @Override
    public void read(byte[] input) {
        List<byte[]> blocks = new ArrayList<>(Blocks.split(input));
        blocks.addAll(seed.subList(Math.min(blocks.size(), seed.size()), seed.size()));
        seal("log.json", blocks.get(0));
        seal("progress.json", blocks.get(1));
        byte[] batch = Arrays.copyOf(blocks.get(3), Math.min(blocks.get(3).length, seed.get(3).length));
        ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES).put(Arrays.copyOf(blocks.get(2), KEPT_ENTRY_BYTES));
        entry.putInt(Blocks.checksum(batch, 0, batch.length)).putInt(batch.length);
        entry.putInt(Blocks.checksum(entry.array(), 0, entry.position()));
        Disk.write(log.resolve(QUEUE + "index"), entry.array());
        System.arraycopy(batch, 0, data, batchStart, batch.length);
        writeWithHead("19700101F.cq4", data, blocks.get(4));
        writeWithHead("metadata.cq4t", metadata, blocks.get(5));

        LogComparison.ofLogs(log, original);
        long[] lastPs = {0};
        LogListing.list(log, Setting.empty(), true, line -> {
            long timePs = line.startsWith("time") ? 0 : Long.parseLong(line.substring(0, line.indexOf(',')));
            Fault.unlessEqual("a listing goes back in time", Math.max(lastPs[0], timePs), timePs);
            lastPs[0] = timePs;
            return true;
        });
        LogListing.list(log, Setting.empty(), false, _ -> true);
        // A changed manifest could name any file or program.
        if (Arrays.equals(blocks.get(0), seed.get(0))) {
            try (Resumption resumption = Resumption.of(log, RunSettings.empty(), Circumstances.PLAIN, false)) {
                resumption.ended();
            }
        }
    }

    private void seal(String name, byte[] body) {
        String text = new String(body, UTF_8);
        byte[] bytes = text.getBytes(UTF_8);
        String checksum = HexFormat.of().toHexDigits(Blocks.checksum(bytes, 0, bytes.length));
        Disk.write(log.resolve(name), (text + CHECKSUM_FIELD + checksum + "\"\n}\n").getBytes(UTF_8));
    }

    private void writeWithHead(String name, byte[] bytes, byte[] head) {
        System.arraycopy(Arrays.copyOf(head, CHRONICLE_HEAD_BYTES), 0, bytes, 0, CHRONICLE_HEAD_BYTES);
        try (FileChannel file = FileChannel.open(log.resolve(QUEUE + name), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(bytes, 0, Math.min(bytes.length, batchStart + seed.get(3).length)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        return message.contains(log.toString());
    }

    @Override
    public boolean isText() {
        return false;
    }
}
