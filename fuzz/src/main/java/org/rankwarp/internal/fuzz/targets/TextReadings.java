package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.simulator.calibrate.measured.MeasuredFiles;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;
import org.rankwarp.internal.workloads.goal.GoalInPieces;
import org.rankwarp.internal.workloads.trace.TraceInChunks;

/** What is done with each kind of text file. */
final class TextReadings {
    private static final int MOST_NODES = 10_000;

    private static final Pattern LARGE_CABINET = Pattern.compile("(?i)<cabinet[^<]*-0*[1-9]\\d{4,6}\\D");

    private TextReadings() {}

    static String goal(Path file, int threads) {
        if (threads == 1) {
            Fault.unlessEqual(
                    "in small pieces and by the short ways, the schedule is another",
                    GoalInPieces.read(file, 1, Integer.MAX_VALUE, false),
                    GoalInPieces.read(file, 2, smallPieceBytes(file), true));
        }
        return Runs.outcome(threads, "goal=" + file);
    }

    static String trace(Path file, int threads) {
        // How far damaged gzip data can be read depends on the size of the reads.
        if (threads == 1 && !TextTarget.isGzipped(Disk.read(file))) {
            Fault.unlessEqual(
                    "in small chunks, the trace is another",
                    TraceInChunks.read(file, 1, 1 << 17),
                    TraceInChunks.read(file, 2, smallPieceBytes(file)));
        }
        return Runs.outcome(threads, "trace=" + file);
    }

    static String skeleton(Path file, int threads) {
        return Runs.outcome(threads, "skeleton=" + file, "ranks=6");
    }

    static String machine(Path file, int threads) {
        if (isLarge(file)) {
            return "large";
        }
        // LogGOPS has no cables that could be slow.
        boolean hasFaults = Setting.readYaml(file).get("faults").isPresent();
        return Stream.of("flow", "bulk", "packet", "loggops")
                .limit(hasFaults ? 3 : 4)
                .map(network -> alltoall(file, threads, network))
                .toList()
                .toString();
    }

    static String platform(Path file, int threads) {
        return hasLargeCabinet(file) || isLarge(file) ? "large" : alltoall(file, threads, "flow");
    }

    static String measured(Path file, int unusedThreads) {
        MeasuredFiles read = MeasuredFiles.read(List.of(file), Setting.of("ranks", "4", "--set"));
        for (Measurement row : read.rows()) {
            if (!(row.timePs() > 0 && Double.isFinite(row.timePs()))) {
                throw new Fault("a measurement is no time: " + row);
            }
        }
        return read.toString();
    }

    /** Each change of a file's length moves the cuts. */
    private static int smallPieceBytes(Path file) {
        int length = Disk.read(file).length;
        return 32 + length % 101 + length / 16;
    }

    /** Unlike a cluster's, a cabinet's hosts and links are each declared, and take memory as they are read. */
    private static boolean hasLargeCabinet(Path platform) {
        try (InputStream text = TextFiles.open(platform)) {
            return LARGE_CABINET.matcher(new String(text.readAllBytes(), UTF_8)).find();
        } catch (IOException e) {
            throw TextFiles.cannotRead(platform, e);
        }
    }

    /** A network may take memory in proportion to its machine, however short the file is. */
    private static boolean isLarge(Path machine) {
        Setting name = Setting.ofText("machine", machine.toString(), "--set").get("machine");
        return MachineFiles.load(name, Setting.empty()).machine().nodeCount() > MOST_NODES;
    }

    private static String alltoall(Path machine, int threads, String network) {
        return Runs.outcome(
                threads,
                "machine=" + machine,
                "network=" + network,
                "workload=alltoall",
                "ranks=5",
                "workload.size=3kB");
    }
}
