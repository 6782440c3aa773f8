package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sweep on scripts that stand for Slurm, and misbehave as a real one cannot be made to. */
class MockedSlurmTest {
    @TempDir
    Path folder;

    /** The point's values would take hours to reduce, and no checkpoint holds a part of them. */
    @Test
    void aWaitOutlastsAFailedQueryAndEndsAPointThatGetsNoFurther() throws IOException {
        command("scontrol", "echo 'MaxArraySize = 10'");
        command("squeue", "if mkdir \"$MOCKS/asked\" 2>/dev/null; then echo 'Socket timed out'; exit 1; fi");
        command("sbatch", """
                echo "$* ${SBATCH_WAIT-}" >>"$MOCKS/submitted"
                SLURM_ARRAY_TASK_ID=0 bash job.sh >0.out 2>&1
                echo 7
                """);
        Path file = Files.writeString(folder.resolve("study.yaml"), """
                workload: {name: allreduce, size: 64GiB, iterations: 20, data: true}
                time_limit: 200ms
                slurm: {account: mine}
                sweep: {ranks: [2]}
                """);
        List<String> environment =
                List.of("env", "PATH=" + folder + ":" + System.getenv("PATH"), "MOCKS=" + folder, "SBATCH_WAIT=set");
        Path out = folder.resolve("out");

        try (Launch sweep =
                Launch.of(folder, environment, List.of(), "sweep --slurm --wait " + file + " --out " + out)) {
            assertThat(sweep.exitCode()).as(sweep.printed()).isEqualTo(2);
            assertThat(sweep.printed()).contains("Socket timed out; trying again");
        }
        assertThat(SweepTable.in(out).column("status")).containsExactly("timeout");
        assertThat(Files.readAllLines(folder.resolve("submitted")))
                .hasSizeGreaterThan(1)
                .allMatch(line -> line.endsWith("--account=mine job.sh "));
    }

    private void command(String name, String text) throws IOException {
        Path script = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + text);
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }
}
