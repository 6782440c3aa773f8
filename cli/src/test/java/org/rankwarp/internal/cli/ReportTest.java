package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.sweep.store.PointStatus;
import org.rankwarp.internal.simulator.sweep.store.StoredSweep;

class ReportTest {
    private static final String HALO = "run --machine frontier --workload halo3d -n 216 --set workload.compute=5us";
    private static final String NAME = "</script><script>x()</script><!--=1+1 $(x) {a|b}";

    @TempDir
    Path folder;

    private Path page() {
        return folder.resolve("report.html");
    }

    private Setting reported(String command, Object... more) {
        Object[] words = new Object[more.length + 2];
        System.arraycopy(more, 0, words, 2, more.length);
        words[0] = "--report";
        words[1] = page();
        Invocation run = Invocation.of(command + " -q --json -", words);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.document();
    }

    private static long sum(List<Setting> numbers) {
        return numbers.stream().mapToLong(it -> Long.parseLong(it.text())).sum();
    }

    private static long total(Setting list, String field) {
        return sum(list.items().stream().map(item -> item.get(field)).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run --workload allreduce -n 100",
                "run --workload alltoall -n 20 --machine frontier --network flow",
                "run --workload halo3d -n 27 --machine frontier --network packet",
                "run ../configs/examples/goal-relay.yaml",
                "run ../configs/examples/simgrid-halo.yaml",
                "run --skeleton ../configs/skeletons/multigrid-cg.yaml -n 8 --set parameters.iterations=1",
                "run --java ../configs/examples/Pi.java -n 5"
            })
    void everyMessageIsCountedOnce(String command) {
        Setting result = reported(command);
        Setting detail = result.get("detail");
        long trafficBytes = detail.get("traffic_bytes").items().stream()
                .mapToLong(row -> sum(row.items()))
                .sum();
        assertThat(trafficBytes).isPositive().hasToString(result.get("bytes").text());
        assertThat(total(detail.get("activities"), "messages"))
                .hasToString(result.get("messages").text());
        assertThat(result.get("profile").isPresent()).isEqualTo(command.contains("--java"));
    }

    /** Rank 1 waits in a receive for the first half of the run, and in a barrier for the second. */
    @Test
    void aProgramsTimelineNamesItsFunctions() throws IOException {
        Path source = Files.writeString(folder.resolve("Halves.java"), """
                import mpi.*;
                public class Halves {
                    public static void main(String[] args) throws Exception {
                        MPI.Init(args);
                        if (MPI.COMM_WORLD.getRank() == 0) {
                            Simulated.computeSeconds(1);
                            MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 1, 0);
                            Simulated.computeSeconds(1);
                        } else {
                            MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 0, 0);
                        }
                        MPI.COMM_WORLD.barrier();
                        MPI.Finalize();
                    }
                }
                """);
        Setting detail = Invocation.of("run -q -n 2 --json - --java", source, "--report", folder.resolve("page.html"))
                .document()
                .get("detail");
        List<Setting> activities = detail.get("activities").items();
        List<Setting> spans = detail.get("timeline").items().get(1).get("spans").items();
        long slotsInASecond =
                1_000_000_000_000L / Long.parseLong(detail.get("slot_ps").text());
        for (int half = 0; half < 2; half++) {
            Setting activity =
                    activities.get(Integer.parseInt(spans.get(2 * half).text()));
            assertThat(activity.get("name").text()).isEqualTo(half == 0 ? "MPI_Recv" : "MPI_Barrier");
            assertThat(Long.parseLong(spans.get(2 * half + 1).text()))
                    .isBetween(slotsInASecond - 1, slotsInASecond + 2);
        }
    }

    @Test
    void aScheduleIsDrawnAsWritten() throws IOException {
        Path goal = Files.writeString(folder.resolve("a.goal"), """
                num_ranks 2
                rank 0 {
                a: calc 1
                b: send 100b to 1 tag 0
                b requires a
                }
                rank 1 {
                a: recv 100b from 0 tag 0
                }
                """);
        Setting detail =
                reported("run --loggops L=0.5,o=0.25,g=0,G=0", "--goal", goal).get("detail");
        assertThat(detail.get("traffic_bytes").toPlain()).hasToString("[[0, 100], [0, 0]]");
        assertThat(detail.get("slot_ps").text()).isEqualTo("1");
        // 1,000 ps of computation and 250 of overhead; the receiver also waits for the latency and its own overhead.
        assertThat(detail.get("timeline").items().stream()
                        .map(lane -> lane.get("spans").toPlain()))
                .map(String::valueOf)
                .containsExactly("[0, 1000, 2, 250]", "[2, 2000]");
    }

    @Test
    void theDetailIsTheSameOnAnyEngineAndBesideALog() {
        Setting plain = Invocation.of(HALO + " -q --json -").document();
        assertThat(plain.get("detail").isPresent()).isFalse();
        Setting first = reported(HALO + " --engine sequential");
        assertThat(first.get("digest").text()).isEqualTo(plain.get("digest").text());
        assertThat(first.get("detail").get("link_tiers").items().stream()
                        .map(it -> it.get("max_busy_ps").text()))
                .contains(plain.get("busiest_links")
                        .items()
                        .getFirst()
                        .get("busy_ps")
                        .text());
        String parallel = HALO + " --threads 3 --set engine.parallel_threshold=0 --engine ";
        Path log = folder.resolve("log");
        for (Setting other :
                List.of(reported(parallel + "optimistic"), reported(parallel + "conservative", "--log", log))) {
            assertThat(other.get("detail").toPlain())
                    .isEqualTo(first.get("detail").toPlain());
        }
        assertThat(Invocation.of("log verify", log).exitCode()).isZero();
    }

    @Test
    void theStoredDocumentGivesTheSamePageWithoutItsRanks() throws IOException {
        Path document = folder.resolve("result.json");
        Path again = folder.resolve("again.html");
        Invocation.of(HALO + " --per-rank --json", document, "--report", page());
        assertThat(Invocation.of("report", document, "--out", again).exitCode()).isZero();
        assertThat(again).hasSameBinaryContentAs(page());
        assertThat(Files.readString(again)).contains("Apache License").doesNotContain("rank_end_ps");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ranks: 4", "{\"format\": 1, \"ranks\": [", "{\"format\": 2}", "{\"format\": 1}", "[]"})
    void whatIsNoResultIsRefused(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("other.json"), text);
        Invocation refused = Invocation.of("report", file, "--out", page());
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains("other.json");
        assertThat(page()).doesNotExist();
    }

    @Test
    void aRunIsDrawnWithItsNamesAsText() throws Exception {
        Path skeleton = Files.writeString(folder.resolve("<b>.yaml"), """
                format: 1
                program:
                  - {phase: '%s', do: [{compute: 5us}]}
                  - {phase: sum, do: [{allreduce: 8KiB}]}
                """.formatted(NAME));
        reported("run --machine frontier -n 32", "--skeleton", skeleton);
        Browser browser = Browser.open(page());
        assertThat(browser.console()).isEmpty();
        assertThat(browser.main()).contains("&lt;b&gt;.yaml on 32 ranks").doesNotContain("<script");
        assertThat(browser.exportedTexts())
                .satisfiesExactly(
                        texts -> assertThat(texts).contains("Time by kind", "Time (µs)"),
                        texts -> assertThat(texts).contains("Time by phase", NAME),
                        texts -> assertThat(texts).contains("Time by operation", "allreduce"),
                        texts -> assertThat(texts).contains("Timeline", "Simulated time (µs)"),
                        texts -> assertThat(texts).contains("Traffic", "Sending rank"),
                        texts -> assertThat(texts).contains("Use of links by tier"),
                        texts -> assertThat(texts).contains("Busiest links"));
    }

    @Test
    void aSweepIsDrawnWithItsBandsAndItsFailures() throws Exception {
        Path file = Files.writeString(folder.resolve("sweep.yaml"), """
                title: '%s'
                machine: frontier
                workload: {name: halo3d, jitter: 5us}
                sweep:
                  ranks: [8, 16]
                  workload.compute: 1ms / ranks
                  routing: [minimal, adaptive]
                  repeats: 2
                  assumed: 20%%
                """.formatted(NAME));
        Path study = folder.resolve("study");
        assertThat(Invocation.of("sweep --jobs 1", file, "--out", study).exitCode())
                .isZero();
        StoredSweep stored = StoredSweep.read(study);
        String key = stored.rows().getLast().key();
        stored.folder().writeOutcome(key, stored.folder().outcome(key).endedAs(PointStatus.CRASHED, "<i>lost</i>"));
        assertThat(Invocation.of("report", study, "--out", page()).exitCode()).isZero();
        Browser browser = Browser.open(page());
        assertThat(browser.console()).isEmpty();
        assertThat(browser.main())
                .contains("1 of 24 points failed", "&lt;i&gt;lost")
                .doesNotContain("<script");
        assertThat(browser.exportedTexts())
                .satisfiesExactly(
                        texts -> assertThat(texts)
                                .contains(NAME, "minimal", "adaptive", "ideal", "Predicted time (µs)")
                                .contains("Light band: assumed values ±20%", "Dark band: range over seeds"),
                        texts -> assertThat(texts).contains("Efficiency of strong scaling"),
                        texts -> assertThat(texts).contains("Compared with the fastest"),
                        texts -> assertThat(texts).contains("Time by kind: minimal"));
    }
}
