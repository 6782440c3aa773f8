package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    private static final Path EXAMPLES = Path.of("..", "configs", "examples");
    private static final String RUN = "run --quiet --json -";

    @Test
    void everyExampleIsTestedHere() {
        assertThat(EXAMPLES.toFile().list())
                .containsExactlyInAnyOrder(
                        "library", // in scripts/test-release
                        "Heat.java",
                        "Million.java",
                        "Pi.java",
                        "Training.java",
                        "java-heat.yaml",
                        "aurora-halo.yaml",
                        "goal-relay.yaml",
                        "relay.goal",
                        "ring.c",
                        "stencil.c",
                        "llm-training.yaml",
                        "loggops-allreduce.yaml",
                        "nvl72-cluster.yaml",
                        "thin-frontier.yaml",
                        "simgrid-fat-tree.xml",
                        "simgrid-halo.yaml",
                        "simgrid-hosts.txt",
                        "simgrid-ring.trace",
                        "thin-frontier-permutation.yaml");
    }

    @Test
    void auroraHaloIsValidWholeAndRunsOnASlice() {
        Path example = EXAMPLES.resolve("aurora-halo.yaml");
        assertThat(Invocation.of("check", example).out()).contains("1,019,904", "6,119,424", "adaptive");
        Invocation slice = Invocation.of(RUN + " --ranks 1536", example);
        assertThat(slice.field("status")).isEqualTo("finished");
        assertThat(slice.field("bytes")).isEqualTo(Long.toString(1536L * 6 * 65_536));
    }

    /** The overheads, three times 1,000 ns, and 9 MB at 900 GB/s. */
    @Test
    void aRackOfTheTrainingClusterHasItsOwnLinks() {
        String shift = " --workload shift --ranks 72 --set workload.size=9MB --set workload.distance=4 --machine";
        Invocation run = Invocation.of(RUN + shift, EXAMPLES.resolve("nvl72-cluster.yaml"));
        assertThat(Long.parseLong(run.field("end_time_ps"))).isBetween(13_600_000L, 13_600_010L);
    }

    @Test
    void theAllreduceTakesTenRoundsOf5542Ns() {
        assertThat(Invocation.of(RUN, EXAMPLES.resolve("loggops-allreduce.yaml"))
                        .field("end_time_ps"))
                .isEqualTo("55420000");
    }

    /** Ten steps of 1 ms, and with all else free a latency of 1 us each. {@link DraftTest} runs the other C example. */
    @Test
    void theRingInCTakesItsTenSteps(@TempDir Path folder) throws Exception {
        Assumptions.assumeTrue(CPrograms.canBeBuilt(), "needs gcc and MPICH");
        Path ring = new CPrograms(folder)
                .build("ring", EXAMPLES.resolve("ring.c").toAbsolutePath().toString());
        String run = "run -q -n 3 --set compute.mode=ignore --loggops L=1000,o=0,g=0,G=0,S=2000000 --";
        assertThat(Invocation.of(run, ring).out()).isEqualTo("10 steps took 10.010 ms\n");
    }

    /** Each hop computes for 1,000 ns, and then takes o + L + o + 7G = 1,407 ns, of which its sender spends 200. */
    @Test
    void theRelayEndsAsWorkedOutOnPaper() {
        Invocation run = Invocation.of(RUN + " --per-rank", EXAMPLES.resolve("goal-relay.yaml"));
        assertThat(run.document().get("rank_end_ps").toPlain()).isEqualTo(List.of("1200000", "3607000", "4814000"));
    }

    @Test
    void theHaloFillsItsSimGridPlatform() {
        assertThat(Invocation.of(RUN, EXAMPLES.resolve("simgrid-halo.yaml")).field("bytes"))
                .isEqualTo(Long.toString(256L * 6 * 4096));
    }

    /** Four messages go around the ring, three up to the allreduce's root, and three down again. */
    @Test
    void theRingTraceReplaysOnItsHosts() {
        String files = " --machine " + EXAMPLES.resolve("simgrid-fat-tree.xml") + " --hostfile "
                + EXAMPLES.resolve("simgrid-hosts.txt") + " --trace";
        assertThat(Invocation.of(RUN + files, EXAMPLES.resolve("simgrid-ring.trace"))
                        .field("bytes"))
                .isEqualTo(Long.toString(4 * 1_000_000 + 6 * 8));
    }

    @Test
    void thinnerLinksSlowRandomTraffic() {
        Path example = EXAMPLES.resolve("thin-frontier-permutation.yaml");
        long thinPs = Long.parseLong(Invocation.of(RUN, example).field("end_time_ps"));
        long fullPs = Long.parseLong(
                Invocation.of(RUN + " --machine frontier", example).field("end_time_ps"));
        assertThat(thinPs).isGreaterThan(fullPs);
    }

    /** Each of 8 x 4 pipelines passes 16 micro-batches of 64 MiB over 7 boundaries, and back. */
    @Test
    void theTrainingExampleRunsWithFewerLayers() {
        Path example = EXAMPLES.resolve("llm-training.yaml");
        Invocation run = Invocation.of("run --json - --network loggops --set workload.layers=8", example);
        assertThat(run.document().get("training").get("pipeline").get("bytes").text())
                .isEqualTo(Long.toString(2L * 32 * 16 * 7 * (64 << 20)));
        assertThat(run.err()).contains("Step time", "exposed, tensor");
    }

    @Test
    void piIsRightToEightPlaces() {
        assertThat(Invocation.of("run -q -n 5 --java", EXAMPLES.resolve("Pi.java"), "--", 100_000)
                        .out()
                        .lines())
                .containsExactly("pi is about 3.14159265");
    }

    @Test
    void heatIsConserved() {
        assertThat(Invocation.of("run -q", EXAMPLES.resolve("java-heat.yaml")).out())
                .startsWith("total heat 1000.000,");
    }

    /** Between two ranks, each of the four sums moves 64 MiB each way. */
    @Test
    void trainingMovesSizesWithoutData() {
        Invocation run = Invocation.of(RUN + " -n 2 --java", EXAMPLES.resolve("Training.java"));
        assertThat(run.field("bytes")).isEqualTo(Long.toString(4L * 2 * (64 << 20)));
    }

    @Test
    void theMillionRankProgramAcceptsItsValuesOnEveryEngine() {
        String run = RUN + " -n 1001 --set engine.parallel_threshold=0 --java";
        Invocation parallel = Invocation.of(run, EXAMPLES.resolve("Million.java"), "--threads", 3);
        assertThat(parallel.field("status")).isEqualTo("finished");
        assertThat(Invocation.of(run, EXAMPLES.resolve("Million.java"), "--engine", "sequential")
                        .field("digest"))
                .isEqualTo(parallel.field("digest"));
    }
}
