package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.rankwarp.Status;
import org.rankwarp.internal.simulator.files.Folders;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** The stored files that every later version must open, and how those that rankwarp writes were made. */
final class FrozenSamples {
    static final Path RESOURCES = Path.of("src/test/resources");
    static final Path FOLDER = RESOURCES.resolve("format-1");
    static final Path STOPPED_LOG = RESOURCES.resolve("log-format-1.zip");
    static final Path RECORDING = RESOURCES.resolve("recording/format-1.rwr");

    /** Longer than the engines leave between two looks. */
    private static final long DAWDLE_NS = 105_000_000;

    private FrozenSamples() {}

    /** Only for a format that no release has written yet. */
    static void rewriteIfAskedTo(Path scratch) throws IOException {
        if (System.getenv("RANKWARP_REWRITE_SAMPLES") == null) {
            return;
        }
        Path sweep = Files.copy(FOLDER.resolve("sweep.yaml"), scratch.resolve("sweep.yaml"));
        Folders.deleteTree(FOLDER.resolve("sweep"));
        finish("sweep -q", sweep, "--out", FOLDER.resolve("sweep"));
        Files.delete(FOLDER.resolve("sweep/sweep.lock"));

        finish(
                "run -q --workload allreduce -n 4 --machine frontier --ranks-per-node 1 --per-rank --json",
                FOLDER.resolve("result.json"),
                "--report",
                scratch.resolve("page.html"));

        Path program = Files.copy(FOLDER.resolve("Program.java"), scratch.resolve("Program.java"));
        finish("run -q -n 2 --set compute.mode=measure --java", program, "--log", scratch.resolve("ended"));
        Files.delete(program);
        pack(scratch.resolve("ended"), FOLDER.resolve("ended-log.zip"));
        pack(stoppedLog(scratch.resolve("stopped")), STOPPED_LOG);

        Path calls = RESOURCES.resolve("recording/Calls.java");
        finish("run -q -n 6 --java", calls, "--record", scratch.resolve("recording"), "--", "collectives");
        Files.copy(scratch.resolve("recording/recording.rwr"), RECORDING, StandardCopyOption.REPLACE_EXISTING);
    }

    static Path unpack(Path archive, Path folder) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        return folder;
    }

    private static Path stoppedLog(Path folder) {
        RunSettings settings = RunSettings.empty()
                .with("workload", "{name: allreduce, size: 8B, iterations: 1000}", "")
                .with("ranks", "64", "")
                .with("threads", "1", "")
                .with("log.ranks", "0-1", "")
                .withText("log.folder", folder.toString(), "");
        Status status = PreparedRun.of(settings)
                .run(
                        (fraction, _, _) -> {
                            LockSupport.parkNanos(DAWDLE_NS);
                            return fraction < 0.2;
                        },
                        false,
                        System.nanoTime())
                .status();
        assertThat(status).isEqualTo(Status.INTERRUPTED);
        return folder;
    }

    private static void pack(Path folder, Path archive) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive));
                Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
    }

    private static void finish(String line, Object... more) {
        Invocation call = Invocation.of(line, more);
        assertThat(call.exitCode()).as(call.err()).isZero();
    }
}
