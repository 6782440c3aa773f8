package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceReplayTest {
    /** A message takes 1 us and a flop 1 ns, on both. */
    private static final String FLAT = "--loggops L=1000,o=0,g=0,G=0 --set compute.speed=1Gflops";

    private static final String PLATFORM = """
            <?xml version='1.0'?>
            <platform version="4.1">
              <config>
                <prop id="smpi/lat-factor" value="0:1"/>
                <prop id="smpi/bw-factor" value="0:1"/>
              </config>
              <zone id="world" routing="Full">
                <cluster id="c" prefix="n" suffix="" radical="0-7" speed="1Gf" bw="1PBps" lat="500ns"/>
              </zone>
            </platform>
            """;

    @TempDir
    Path folder;

    private Invocation replay(String options, String lines) throws IOException {
        Path trace = Files.writeString(folder.resolve("t"), lines.replace(';', '\n'));
        String command = "run --json - --per-rank " + options + " --trace";
        return options.contains("--machine") || options.contains("--loggops")
                ? Invocation.of(command, trace)
                : Invocation.of(command, trace, "--machine", Files.writeString(folder.resolve("p.xml"), PLATFORM));
    }

    private static List<Long> endsNs(Invocation run) {
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.document().get("rank_end_ps").items().stream()
                .map(end -> (end.count(0, Long.MAX_VALUE) + 500) / 1_000)
                .toList();
    }

    /** A probe is answered after 1 ps, so the 1,024 of the longest case add 1 ns. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 compute 50;0 send 1 0 1;1 recv 0 0 1;1 sleep 1e-6                                    | 50   | 2050
            0 compute 50;0 send 1 0 1;1 irecv 0 0 1;1 compute 300;1 wait 0 1 0                     | 50   | 1050
            0 send 1 7 1;1 irecv -555 7 1;1 wait -555 1 7;1 compute 300                            | 0    | 1300
            0 send 1 7 1;1 irecv -555 7 1;1 wait -556 1 7;1 compute 300                            | 0    | 1300
            0 send 1 7 1;1 irecv -555 -444 1;1 wait 0 1 7;1 compute 300                            | 0    | 1000
            0 send 1 0 1;1 irecv 0 0 1;1 test 0 1 0;1 test 0 1 0;1 test 0 1 0;1 waitall            | 0    | 100000
            0 send 1 0 1;1 irecv 0 0 1;1 test 0 1 0;1 test 0 1 0;1 wait 0 1 0                      | 0    | 100000
            0 sleep 2e-4;0 send 1 0 1;1 irecv 0 0 1;1 test 0 1 0;1 test 0 1 0;1 wait 0 1 0         | 200000 | 300000
            0 sleep 2e-4;0 send 1 0 1;1 recv 0 0 -1                                                | 200000 | 301000
            0 sleep 200;0 send 1 0 1;1 recv 0 0 -1                                     | 200000000000 | 200100001001
            0 Ssend 1 0 0;1 compute 5000;1 recv 0 0 0                                              | 6000 | 6000
            0 isend 1 0 1e5;0 isend 1 0 1;1 compute 5000;1 recv 0 0 1e5;1 recv 0 0 1               | 0    | 7000
            0 allreduce 1 10;1 allreduce 1 20                                                      | 1010 | 2020
            """)
    void followsSimGridsRules(String lines, long firstEndNs, long secondEndNs) throws IOException {
        assertThat(endsNs(replay("--cfg=network/TCP-gamma:0", lines))).containsExactly(firstEndNs, secondEndNs);
    }

    @Test
    void paysTheReceiveOverheadAtTheWait() throws IOException {
        String lines = "0 send 1 0 1;1 irecv 0 0 1;1 sleep 2e-6;1 send 0 1 1;1 wait 0 1 0;0 recv 1 1 1";
        assertThat(endsNs(replay("--cfg=smpi/or:0:5e-6:0", lines))).containsExactly(8_000L, 7_000L);
    }

    @Test
    void runsWithoutAMachine() throws IOException {
        assertThat(endsNs(replay(FLAT, "0 compute 5000;0 Ssend 1 0 1;1 recv 0 0 -1")))
                .containsExactly(7_000L, 6_000L);
        String lines = "0 allreduce 1 0;1 allreduce 1 0";
        assertThat(endsNs(replay(FLAT, lines))).containsExactly(1_000L, 2_000L);
        assertThat(endsNs(replay(FLAT + " --set collectives.allreduce=auto", lines)))
                .containsExactly(1_000L, 1_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {FLAT, "--network flow", "--machine frontier --ranks-per-node 2"})
    void givesOneAnswerOnEveryEngine(String options) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int rank = 0; rank < 5; rank++) {
            String own = "@ compute " + 900 * rank + ";@ ISsend > 1 0;@ isend > 2 9e4;@ irecv < 2 -1;@ test < @ 2;"
                    + "@ recv -555 1 0;@ waitall;@ scan 9 1;@ alltoallv 6 0 1 2 3 0 15 3 3 3 3 3;"
                    + "@ reducescatter 1 2 3 4 5 0;@ sendRecv 5 > 5 < 0 0;";
            lines.append(own.replace("@", Integer.toString(rank))
                    .replace(">", Integer.toString((rank + 1) % 5))
                    .replace("<", Integer.toString((rank + 4) % 5)));
        }
        String chosen = options + " --set collectives.alltoallv=pairwise";
        Invocation sequential = replay(chosen + " --engine sequential", lines.toString());
        Invocation parallel = replay(chosen + " --threads 3 --set engine.parallel_threshold=0", lines.toString());
        assertThat(endsNs(parallel)).isEqualTo(endsNs(sequential));
        assertThat(parallel.field("digest")).isEqualTo(sequential.field("digest"));
    }

    @ParameterizedTest
    @ValueSource(strings = {FLAT, "--network flow", "--machine frontier"})
    void aDeadlockSaysWhereRanksStand(String options) throws IOException {
        Invocation run = replay(options, "0 irecv 1 4 8;0 waitall;1 recv 0 5 -1");
        Path trace = folder.resolve("t");
        assertThat(run.field("status")).isEqualTo("deadlock");
        assertThat(run.err())
                .contains(
                        "rank 0 stands at " + trace + ":2, waiting for a receive from rank 1 with tag 4 at " + trace
                                + ":1",
                        "rank 1 stands at " + trace + ":3, in a probing receive");
    }

    @Test
    void mistakesNameTheirLine() throws IOException {
        assertThat(replay(FLAT, "0 send 1 0 3 1;1 irecv 0 0 11;1 waitall").err())
                .contains("t:2: this receive of rank 1 has room for 11 bytes, but its message has 12");
        assertThat(replay(FLAT, "0 compute 1;0 wait 0 0 0").err()).contains("t:2: rank 0 waits, but has no request");
        assertThat(replay(FLAT + " -n 3", "0 barrier;1 barrier").err()).contains("2 ranks, not 3", "t:2");
    }
}
