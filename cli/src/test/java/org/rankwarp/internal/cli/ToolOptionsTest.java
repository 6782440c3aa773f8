package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.input.Setting;

class ToolOptionsTest {
    private static final String SOURCE = """
            import mpi.*;
            public class Main {
                public static void main(String[] args) throws MPIException {
                    MPI.Init(args);
                    MPI.COMM_WORLD.bcast(args.length == 0 ? new int[2] : new float[2], 2, MPI.INT, 0);
                    MPI.COMM_WORLD.getGroup();
                    MPI.Finalize();
                }
                static class Counter implements Tool {
                    int calls;
                    public void intercept(Call call) {
                        calls++;
                        if (call.getName().equals("MPI_Finalize")) System.out.println(calls + " calls");
                    }
                }
            }
            class Asker implements Tool {
                public void intercept(Call call) throws MPIException {
                    if (call.getName().equals("MPI_Bcast")) MPI.COMM_WORLD.getSize();
                }
            }
            """;

    private Path program;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        program = Files.writeString(folder.resolve("Main.java"), SOURCE);
    }

    @Test
    void usersToolsFormAChainInTheOrderGiven() {
        assertThat(Invocation.of("run -n 2 --tool Counter --tool Asker --java", program)
                        .out())
                .isEqualTo("4 calls\n4 calls\n");
        assertThat(Invocation.of(
                                "run -n 1 --tool Asker --tool Main.Counter --set java.statics=per-rank --java", program)
                        .out())
                .isEqualTo("5 calls\n");
    }

    @Test
    void theProfileIsInTheSummaryAndTheDocument() {
        Invocation run = Invocation.of("run -n 3 --profile --json - --java", program);
        Setting bcast = run.document().get("profile").items().stream()
                .filter(row -> row.get("function").text().equals("MPI_Bcast"))
                .findFirst()
                .orElseThrow();

        assertThat(bcast.get("calls").text()).isEqualTo("3");
        assertThat(bcast.get("bytes").text()).isEqualTo("24");
        assertThat(run.err()).contains("late peer", "MPI_Bcast");
    }

    @Test
    void onlyErrorsChangeTheExitCode() {
        Invocation warned = Invocation.of("run -n 2 -q --check-buffers --java", program);
        Invocation faulty = Invocation.of("run -n 2 --check-buffers --json - --java", program, "--", "float");

        assertThat(warned.exitCode()).isZero();
        assertThat(warned.err()).contains("warning: MPI_Comm_group at Main.java:6");
        assertThat(faulty.exitCode()).isEqualTo(5);
        assertThat(faulty.err()).contains("error: MPI_Bcast at Main.java:5, on rank 0 and 1 other");
        assertThat(faulty.document()
                        .get("findings")
                        .items()
                        .getFirst()
                        .get("kind")
                        .text())
                .isEqualTo("element-type");
    }

    @Test
    void aToolThatCannotBeUsedIsBadInput() {
        Invocation misspelt = Invocation.of("run -n 1 --tool Askr --java", program);

        assertThat(misspelt.exitCode()).isEqualTo(2);
        assertThat(misspelt.err()).contains("did you mean 'Asker'");
        assertThat(Invocation.of("run -n 1 --tool Main --java", program).err()).contains("implements mpi.Tool");
        assertThat(Invocation.of("run -n 2 --workload allreduce --profile").err())
                .contains("--java");
    }
}
