package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.Resumption;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/**
 * Checkpoints of runs on each network, whose frames are sealed after each change, and then resumed. The first block
 * of an input picks the run, and each other is a frame without its checksum and its length.
 */
final class CheckpointTarget implements Target {
    private static final Path PART = Path.of("checkpoint-1/part-0");
    private static final int HEAD_BYTES = 20;
    private static final int KEPT_HEAD_BYTES = 12;

    private final Path log;
    private final List<Map<Path, byte[]>> stoppedLogs = new ArrayList<>();

    CheckpointTarget(Path folder) {
        log = folder.resolve("log");
        String machine = "machine="
                + Disk.write(
                        folder.resolve("machine.yaml"), Disk.seeds("machine").getFirst());
        String platform = "machine="
                + Disk.write(
                        folder.resolve("platform.xml"), Disk.seeds("platform").getFirst());
        String skeleton = "skeleton="
                + Disk.write(
                        folder.resolve("skeleton.yaml"), Disk.seeds("skeleton").getFirst());
        String trace =
                "trace=" + Disk.write(folder.resolve("trace"), ringTrace().getBytes(UTF_8));
        stop("workload=alltoall", "ranks=6", "workload.iterations=20");
        stop(skeleton, "ranks=6");
        stop(machine, "network=bulk", skeleton, "ranks=6");
        stop(machine, "network=flow", trace);
        stop(machine, "network=packet", "workload=alltoall", "ranks=6", "workload.size=20kB");
        stop(platform, trace);
    }

    private static String ringTrace() {
        StringBuilder text = new StringBuilder();
        for (int step = 0; step < 4 * 20; step++) {
            text.append("R compute 3e4\nR isend N 1 70000\nR irecv P 1 70000\nR waitall\nR alltoall 600 600\n"
                    .replace("R", Integer.toString(step % 4))
                    .replace("N", Integer.toString((step + 1) % 4))
                    .replace("P", Integer.toString((step + 3) % 4)));
        }
        return text.toString();
    }

    /** The first look of the listener comes after a fixed number of events. */
    private void stop(String... assignments) {
        Disk.writeTree(log, Map.of());
        RunSettings settings = Runs.settings(assignments)
                .withText("log.folder", log.toString(), "--set")
                .with("log.events", "false", "--set");
        PreparedRun.of(settings).run((_, _, _) -> false, false, System.nanoTime());
        stoppedLogs.add(Disk.readTree(log));
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Map<Path, byte[]> files : stoppedLogs) {
            List<byte[]> blocks = new ArrayList<>(List.of(new byte[] {(byte) seeds.size()}));
            ByteBuffer part = ByteBuffer.wrap(Objects.requireNonNull(files.get(PART), "run " + seeds.size()));
            while (part.hasRemaining()) {
                byte[] block = new byte[KEPT_HEAD_BYTES + part.getInt(part.position() + HEAD_BYTES - 4)];
                part.position(part.position() + 4).get(block, 0, KEPT_HEAD_BYTES);
                part.position(part.position() + 4).get(block, KEPT_HEAD_BYTES, block.length - KEPT_HEAD_BYTES);
                blocks.add(block);
            }
            seeds.add(Blocks.join(blocks));
        }
        return seeds;
    }

    @Override
    public void read(byte[] input) {
        List<byte[]> blocks = Blocks.split(input);
        int run = input.length == 0 ? 0 : Math.floorMod(input[0], stoppedLogs.size());
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        blocks.stream().skip(1).forEach(block -> part.writeBytes(sealed(block)));
        Disk.writeTree(log, stoppedLogs.get(run));
        Disk.write(log.resolve(PART), part.toByteArray());
        try (Resumption resumption = Resumption.of(log, RunSettings.empty(), Circumstances.PLAIN, false)) {
            resumption.goOn(Runs::outcome);
        }
    }

    private static byte[] sealed(byte[] block) {
        if (block.length < KEPT_HEAD_BYTES) {
            return block;
        }
        int length = block.length - KEPT_HEAD_BYTES;
        ByteBuffer frame = ByteBuffer.allocate(HEAD_BYTES + length).putInt(0);
        frame.put(block, 0, KEPT_HEAD_BYTES).putInt(length).put(block, KEPT_HEAD_BYTES, length);
        return frame.putInt(0, Blocks.checksum(frame.array(), 4, frame.capacity() - 4))
                .array();
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        return message.startsWith(log.resolveSibling("").toString()) || message.startsWith("this run is over a limit");
    }

    @Override
    public boolean isText() {
        return false;
    }
}
