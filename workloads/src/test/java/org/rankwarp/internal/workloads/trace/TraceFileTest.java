package org.rankwarp.internal.workloads.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.hardware.node.EqualProcessors;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.program.Call;
import org.rankwarp.internal.mpi.program.CallProgram;

class TraceFileTest {
    @TempDir
    Path folder;

    private TraceProgram read(Path file, PageStore store, int chunkBytes) {
        try (WorkerTeam team = new WorkerTeam(3)) {
            Trace trace = TraceFile.read(file, team, store, chunkBytes);
            Setting none = Setting.empty().get("none");
            return trace.place(
                    Placements.read(none, trace.rankCount(), 1, null, 1).placement(),
                    new EqualProcessors(1, 1e9),
                    new CallProgram.Polling(0, 0, false),
                    CollectiveChoices.readOverSimGrid(none));
        }
    }

    private TraceProgram read(Path file) {
        return read(file, new PageStore(1 << 20, folder), 32);
    }

    private TraceProgram read(String lines) throws IOException {
        return read(Files.writeString(folder.resolve("t"), lines.replace(';', '\n')));
    }

    private static List<String> calls(TraceProgram program, int rank) {
        List<String> calls = new ArrayList<>();
        CallProgram.Reader reader = program.newReader();
        Call call = new Call();
        long cursor = reader.read(rank, program.firstCursor(rank), call);
        for (; call.kind != Call.Kind.END; cursor = reader.read(rank, cursor, call)) {
            calls.add(call.kind + " "
                    + switch (call.kind) {
                        case SEND, ISEND -> call.destination + " " + call.tag + " " + call.sizeBytes;
                        case RECV, IRECV -> call.source + " " + call.tag + " " + call.capacityBytes;
                        default -> Long.toString(call.durationPs);
                    });
        }
        return calls;
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    @Test
    void readsLinesAsPeopleSaveThem() throws IOException {
        TraceProgram program = read("\uFEFF# note\r;0 INIT x\r;;  0\tcompute 1.15347e+06 \r1 irecv -555 -444 2.9 3;"
                + "0 Send 1 2147483647 1e3 # doubles;0 sleep 1e-12;0 send -333 0 1;"
                + "0 allreduce 1 5 6 x;1 allreduce 1 0 6");
        assertThat(calls(program, 0))
                .containsExactly("COMPUTE 1153470000", "SEND 1 2147483647 8000", "SLEEP 1000", "COLLECTIVE 5000");
        assertThat(calls(program, 1)).containsExactly("IRECV -1 -1 4", "COLLECTIVE 0");
        assertThat(program.messageCount()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"0,16", "2000,100", "2000,5000", "10000000,1000"})
    void keepsEachRanksOrderInMemoryAndSpilled(long heapBytes, int chunkBytes) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        List<List<String>> expected = new ArrayList<>();
        for (int line = 0; line < 8_000; line++) {
            int rank = line < 150 ? line : random.nextInt(150);
            String arguments = random.nextInt(150) + " " + line + " " + (random.nextLong(1L << 50) >> (line % 50));
            if (line < 150) {
                expected.add(new ArrayList<>());
            }
            expected.get(rank).add("ISEND " + arguments);
            text.append(rank).append(" isend ").append(arguments).append('\n');
        }
        PageStore store = new PageStore(heapBytes, folder);
        TraceProgram program = read(Files.write(folder.resolve("t"), gzip(text.toString())), store, chunkBytes);
        for (int rank = 0; rank < 150; rank++) {
            assertThat(calls(program, rank)).isEqualTo(expected.get(rank));
        }
        assertThat(store.heapBytes()).isLessThanOrEqualTo(heapBytes);
        assertThat(store.spilledBytes() > 0).isEqualTo(heapBytes < 10_000);
        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }

    @Test
    void readsAListOfFiles() throws IOException {
        Files.writeString(folder.resolve("a"), "0 send 1 0 4 1\n");
        Files.write(folder.resolve("b c"), gzip("1 recv 0 0 4 1"));
        assertThat(calls(read("a ;;b c"), 1)).containsExactly("RECV 0 0 16");
        assertThatThrownBy(() -> read("b c;a")).hasMessageContaining("b c:1: this line is of rank 1");
        assertThatThrownBy(() -> read("a;gone")).hasMessageContainingAll("t:2:", "rank 1 is missing");
    }

    @Test
    void namesTheLineAtWhichGzipDataBreaksOff() throws IOException {
        byte[] packed = gzip("0 compute 1\n".repeat(50));
        Path file = Files.write(folder.resolve("t"), Arrays.copyOf(packed, packed.length - 6));
        assertThatThrownBy(() -> read(file)).hasMessageContainingAll("t:51:", "truncated");
    }

    @Test
    void knowsWhetherRanksProbeOrSendToThemselves() throws IOException {
        TraceProgram plain = read("0 sendRecv 1 0 1 0 6 6;0 send 1 0 1;1 recv 0 0 1");
        assertThat(List.of(plain.probes(), plain.maySendToSelf())).containsOnly(false);
        TraceProgram both = read("0 isend 0 0 1;0 recv 0 0 -1");
        assertThat(List.of(both.probes(), both.maySendToSelf())).containsOnly(true);
    }

    @Test
    void understandsWhatTheRecorderLeavesOut() throws IOException {
        assertThat(read("0 gather 5 1 0 0;1 gather 5 5 1 0 0").largestMessageBytes())
                .isEqualTo(40);
        assertThat(read("0 gather 0 1 6 6;1 gather 0 1 6 6").messageCount()).isEqualTo(1);
        assertThat(read("0 send 1 0 9 -1;1 recv 0 0 9 -1").warnings())
                .singleElement()
                .asString()
                .contains("t:1:", "derived");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 init;0 send 1 0                           | 2 | before the field count
            0 init;0                                    | 2 | truncated
            0 init;0 comptue 5                          | 2 | (did you mean 'compute'?)
            0 compute 5x                                | 1 | not '5x'
            0 compute -1                                | 1 | not negative
            0 send 0 0 1 60                             | 1 | type code
            0 init;1 init;1 compute 1;0 finalize        | 3 | without the finalize
            0 init;900000000 init                       | 2 | rank 1 is missing
            0 init;1 send 2 0 1                         | 2 | names rank 2
            0 bcast 1 0;1 bcast 1 2                     | 2 | a root among the ranks 0 to 1
            0 bcast 1 0;1 bcast 1 1                     | 2 | sub-communicator
            0 barrier;1 allreduce 1 0                   | 2 | where rank 0 calls barrier
            0 init;1 barrier                            | 2 | rank 0 never joins
            0 gatherv 1 1;1 gatherv 1 1 1               | 1 | ends too early
            0 gather 2 2 0;1 gather 3 0 0               | 1 | room for 2 bytes
            0 alltoallv 1 0 1 1 0 1;1 alltoallv 2 2 0 1 1 0 | 1 | which sends 2
            0 gather 0 0 1 1;1 gather 0 0 1 1           | 1 | two meanings
            0 irecv -333 0 1                            | 1 | two meanings
            0 waitAny 2                                 | 1 | which requests
            0 iallreduce 1 0 0                          | 1 | nonblocking collectives
            0 init;1 init 1;1 send 0 0 1                | 3 | the same init
            """)
    void namesTheLineAndTheCause(String lines, int line, String cause) {
        assertThatThrownBy(() -> read(lines))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(folder.resolve("t") + ":" + line + ": ")
                .hasMessageContaining(cause);
    }
}
