package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on SimGrid platforms. */
class PlatformRunTest {
    private static final String RUN = "run -q --json - --per-rank";

    @TempDir
    Path folder;

    /** Host n10 is the slow one. Only n1 and n2 are connected. */
    private Path platform() throws IOException {
        return Files.writeString(folder.resolve("lab.xml"), """
                <platform version="4.1"><zone id="lab" routing="Full">
                <host id="n1" speed="1Gf"/><host id="n2" speed="1Gf"/><host id="n10" speed="1Mf"/>
                <link id="wire" bandwidth="1GBps" latency="10us"/>
                <route src="n1" dst="n2"><link_ctn id="wire"/></route>
                </zone></platform>
                """);
    }

    private Invocation oneMessage(String options, Object... more) throws IOException {
        Path schedule = Files.writeString(
                folder.resolve("one.goal"),
                "num_ranks 2\nrank 0 {\nl1: send 99984b to 1 tag 0\n}\nrank 1 {\nl1: recv 99984b from 0 tag 0\n}\n");
        List<Object> words = new ArrayList<>(List.of("--machine", platform(), "--goal", schedule));
        words.addAll(List.of(more));
        return Invocation.of(RUN + options, words.toArray());
    }

    private Path hostfile(String text) throws IOException {
        return Files.writeString(folder.resolve("hosts"), text);
    }

    /** 10 us of latency, twice, and 100,000 bytes with the envelope at 1 GB/s over 1.05. */
    @Test
    void aMessageTakesWhatSimGridsRulesSay() throws IOException {
        Invocation run = oneMessage(
                " --cfg=smpi/lat-factor:0:2 --cfg network/bandwidth-factor:1,network/optim:Full",
                "--hostfile",
                hostfile("N1\r\n\r\nn2:3"));
        assertThat(Long.parseLong(run.field("end_time_ps"))).isCloseTo(125_000_000L, within(2L));
        assertThat(run.document().get("settings").get("network").text()).isEqualTo("flow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flow", "bulk", "loggops"})
    void withoutAHostfileTheSecondRankIsOnN10AndHasNoRoute(String network) throws IOException {
        Invocation run = oneMessage(" --threads 2 --network " + network);
        assertThat(run.exitCode()).isEqualTo(Invocation.of("run --nonsense").exitCode());
        assertThat(run.err()).contains("no route from host 'n1' to host 'n10'", "zone 'lab'");
    }

    @Test
    void ranksPerNodeFillsHostsInTheOrderOfTheFileBeyondTheirCores() throws IOException {
        assertThat(oneMessage(" --ranks-per-node 1").field("status")).isEqualTo("finished");
        assertThat(oneMessage(" --ranks-per-node 2").field("status")).isEqualTo("finished");
        assertThat(oneMessage("", "--hostfile", hostfile("n10")).field("status"))
                .isEqualTo("finished");
    }

    @Test
    void anUnknownHostNamesItsLine() throws IOException {
        assertThat(oneMessage("", "--hostfile", hostfile("n1\r\nn1\rn22:2\n")).err())
                .contains("hosts:3", "no host 'n22'", "did you mean 'n2'");
    }

    @Test
    void settingsOfTheOtherKindOfMachineAreRefused() throws IOException {
        assertThat(oneMessage(" --set faults.nodes=[1]").err())
                .contains("faults", "does not apply to a SimGrid platform");
        assertThat(oneMessage(" --set node.cores=2").err()).contains("does not apply to a SimGrid platform");
        assertThat(oneMessage(" --cfg=crosstraffic").err()).contains("expected NAME:VALUE");
        assertThat(Invocation.of("run --workload pingpong -n 2 --machine frontier --cfg=smpi/test:0")
                        .err())
                .contains("smpi/test", "SimGrid platform");
        assertThat(Invocation.of("run --workload pingpong -n 2 --cfg=network/optim:Full")
                        .err())
                .contains("warning", "network/optim");
    }

    @Test
    void theSettingsOfAResultRepeatTheRun() throws IOException {
        Path tree = Files.writeString(folder.resolve("tree.xml"), """
                <platform version="4.1"><cluster id="c" prefix="n" suffix="" radical="0-11" speed="1Gf"
                bw="1GBps" lat="1us"
                topology="FAT_TREE" topo_parameters="2;4,3;1,2;1,1"/></platform>
                """);
        Invocation first = Invocation.of(
                RUN + " --workload halo3d -n 27 --cfg=smpi/os:0:1e-6:0;9:2e-6:0 --cfg=network/TCP-gamma:900 --machine",
                tree);
        String settings = first.out().substring(first.out().indexOf("\"settings\":") + "\"settings\":".length());
        Path saved = Files.createDirectory(folder.resolve("elsewhere")).resolve("again.json");
        Files.writeString(
                saved, settings.substring(0, settings.lastIndexOf('}')).split("\\n  },?\\n", 2)[0] + "}");
        Invocation again = Invocation.of(RUN, saved);
        assertThat(again.field("digest")).isEqualTo(first.field("digest"));
        assertThat(again.document().get("settings").toPlain())
                .isEqualTo(first.document().get("settings").toPlain());
    }

    @Test
    void machinesListsTheOptionsInForce() throws IOException {
        assertThat(Invocation.of("machines", platform()).out())
                .contains("3 nodes", "network/weight-S", "8775", "--cfg");
    }
}
