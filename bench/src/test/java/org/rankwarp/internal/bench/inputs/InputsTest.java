package org.rankwarp.internal.bench.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hashes are of files from the independent generators with which the peers were first measured. */
class InputsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "allreduce, 2, 48120fab69a6d58e",
        "allreduce, 64, 9d42d8bf6b0dadc0",
        "halo3d, 7, d1c983ad2cb5a9d3",
        "halo3d, 60, d0b960fc0e76360c"
    })
    void schedulesKeepTheirBytes(String pattern, int ranks, String hash) throws Exception {
        if (pattern.equals("allreduce")) {
            Schedules.allreduce(folder.resolve("goal"), ranks);
        } else {
            Schedules.halo3d(folder.resolve("goal"), ranks, Schedules.HALO_ITERATIONS);
        }
        assertThat(sha256("goal")).startsWith(hash);
    }

    @ParameterizedTest
    @CsvSource({
        "halo3d, 2, 1, a48137cab488d63e",
        "halo3d, 14, 1, 78f751c013fe0446",
        "halo3d, 60, 1, cb0040e25bf307df",
        "alltoall, 20, 1, 9183bcbb1d0d6b2f",
        "permutation, 256, 1, 90567e98d467f647",
        "permutation, 300, 7, 889da750cb32b23e"
    })
    void tracesKeepTheirBytes(String workload, int ranks, int seed, String hash) throws Exception {
        Traces.writeCase(folder, workload, ranks, seed);
        assertThat(sha256("platform.xml", "hostfile", "trace.list", "trace.txt"))
                .startsWith(hash);
    }

    private String sha256(String... files) throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (String file : files) {
            digest.update(Files.readAllBytes(folder.resolve(file)));
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
