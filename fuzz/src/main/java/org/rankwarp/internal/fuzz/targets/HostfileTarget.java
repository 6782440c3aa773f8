package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;

/** Hostfiles, against a list of nodes made in the plainest way, and in runs on machines with and without names. */
final class HostfileTarget implements Target {
    private static final int RANKS = 13;
    private static final Pattern ENTRY = Pattern.compile(
            "(?is)(?:[^.:\\s]*[^.:\\d\\s])?(\\d+)(?:\\.[^:\\s]+)?(?:(?:\\s*:|\\s+slots\\s*=)\\s*(\\d+))?");
    private static final String PLATFORM = """
            <platform version="4.1">
              <cluster id="c" prefix="node" suffix="" radical="0-31" speed="1Gf" bw="1GBps" lat="2us"/>
            </platform>
            """;

    private static final String MACHINE = """
            nodes: 32
            node.cores: 4
            topology: {kind: flat, links.endpoint: {bandwidth: 1GB/s, latency: 1us}}
            """;

    private final Path file;
    private final TextTarget inRuns;

    HostfileTarget(Path folder) {
        file = folder.resolve("plain/hostfile");
        Path platform = Disk.write(folder.resolve("platform.xml"), PLATFORM.getBytes(UTF_8));
        Path numbered = Disk.write(folder.resolve("machine.yaml"), MACHINE.getBytes(UTF_8));
        inRuns = new TextTarget(
                folder,
                "hostfile",
                (hosts, threads) -> Stream.of(numbered, platform)
                        .map(machine -> outcome(machine, hosts, threads))
                        .toList()
                        .toString());
    }

    @Override
    public List<byte[]> seeds() {
        return inRuns.seeds();
    }

    @Override
    public void read(byte[] input) {
        Setting setting = Setting.ofText("hostfile", Disk.write(file, input).toString(), "--hostfile");
        Placement placement = Placements.read(setting, RANKS, 1, null, 1).placement();
        if (!TextTarget.isGzipped(input)) {
            List<Integer> listed = nodesIn(new String(input, UTF_8));
            for (int rank = 0; rank < RANKS; rank++) {
                Fault.unlessEqual(
                        "a rank's node", listed.get(rank % listed.size()), placement.nodeOf(placement.hostOf(rank)));
                Fault.unlessEqual("the rank in a rank's slot", rank, placement.rankInSlot(placement.slotOf(rank)));
            }
        }
        inRuns.read(input);
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        return inRuns.namesItsPlace(message, input);
    }

    private static String outcome(Path machine, Path hosts, int threads) {
        try {
            return Runs.outcome(
                    threads, "machine=" + machine, "placement.hostfile=" + hosts, "workload=shift", "ranks=5");
        } catch (InputException refusal) {
            // What suits the machine with numbers need not suit the one with names.
            if (String.valueOf(refusal.getMessage()).matches("(?s).*hostfile:\\d+: there is no host .*")) {
                return "unknown host";
            }
            throw refusal;
        }
    }

    private static List<Integer> nodesIn(String text) {
        List<Integer> nodes = new ArrayList<>();
        for (String line : text.replaceFirst("^\uFEFF", "").lines().toList()) {
            String entry = line.split("#", -1)[0].strip();
            Matcher fields = ENTRY.matcher(entry);
            if (fields.matches()) {
                int slots = fields.group(2) == null ? 1 : Integer.parseInt(fields.group(2));
                IntStream.range(0, Math.min(RANKS, slots)).forEach(_ -> nodes.add(Integer.valueOf(fields.group(1))));
            } else if (!entry.isEmpty()) {
                throw new Fault("a line that names no node is accepted\n" + line);
            }
        }
        return nodes;
    }
}
