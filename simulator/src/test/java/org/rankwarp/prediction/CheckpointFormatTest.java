package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Status;

/** Checkpoints of format 1, kept as they were written. Every later version must go on from them. */
class CheckpointFormatTest {
    private static final Path SAMPLES = Path.of("src/test/resources/checkpoints");

    @TempDir
    Path folder;

    /** Each row gives the count of events soon after which its run was cut. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            loggops, goal, 20
            loggops, alltoall, 45
            loggops, skeleton, 400
            loggops, recording, 300
            flow, trace, 115
            flow, recording, 500
            bulk, skeleton, 770
            packet, alltoall, 880
            packet, trace, 480
            simgrid, trace, 115
            """)
    void anOldCheckpointEndsAsTheUnbrokenRun(String network, String workload, long cutAfter) throws IOException {
        Settings settings = settings(network, workload, folder);
        Path part = SAMPLES.resolve(network + "-" + workload + ".part");
        // What a log notes beside the part: the time and the count of events at which it was written.
        Path note = SAMPLES.resolve(network + "-" + workload + ".txt");
        if (System.getenv("RANKWARP_REWRITE_SAMPLES") != null) {
            BrokenRun.Cut cut = new BrokenRun().runTo(cutAfter, settings, 1, folder.resolve("part"));
            Files.copy(cut.parts().getFirst(), part, StandardCopyOption.REPLACE_EXISTING);
            Files.writeString(note, cut.timePs() + " " + cut.events() + "\n");
        }
        String[] noted = Files.readString(note).strip().split(" ");
        long timePs = Long.parseLong(noted[0]);
        long events = Long.parseLong(noted[1]);
        Result resumed = new BrokenRun(new BrokenRun.Cut(List.of(part), timePs, events)).finish(settings);
        Result unbroken = Runs.run(settings);
        assertThat(resumed.status()).isEqualTo(Status.FINISHED);
        assertThat(resumed.digest()).isEqualTo(unbroken.digest());
        assertThat(resumed.bytes()).isEqualTo(unbroken.bytes());
        assertThat(Runs.number(resumed, "events"))
                .isEqualTo(Runs.number(unbroken, "events"))
                .isGreaterThan(events);
    }

    static Settings settings(String network, String workload, Path folder) {
        Settings machine = network.equals("simgrid")
                ? Settings.empty()
                        .with("machine", copyOf("platform.xml", folder))
                        .with("network", "flow")
                : Runs.with(
                        Machines.fatTree(folder, "endpoints_per_switch: 2, children: [4], taper: 2"),
                        "network=" + network,
                        "routing=minimal");
        return switch (workload) {
            case "goal" -> machine.with("goal", copyOf("schedule.goal", folder));
            case "trace" -> machine.with("trace", copyOf("trace.txt", folder)).with("compute.speed", "1Gflops");
            case "recording" -> machine.with("trace", copyOf("collectives.rwr", folder));
            case "skeleton" ->
                machine.with("skeleton", copyOf("skeleton.yaml", folder)).with("ranks", 6);
            default ->
                Runs.with(
                        machine,
                        "workload=" + workload,
                        "ranks=6",
                        "workload.size=40kB",
                        "collectives.alltoall=scattered");
        };
    }

    static Path copyOf(String name, Path folder) {
        try (InputStream in = CheckpointFormatTest.class.getResourceAsStream("/checkpoints/" + name)) {
            Files.copy(Objects.requireNonNull(in, name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            return folder.resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
