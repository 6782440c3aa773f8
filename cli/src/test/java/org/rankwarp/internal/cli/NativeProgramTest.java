package org.rankwarp.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.nativempi.build.Executables;

@EnabledIf("org.rankwarp.internal.cli.CPrograms#canBeBuilt")
class NativeProgramTest {
    private static final String REPEATABLE = "run --quiet --set compute.mode=ignore ";

    @TempDir
    static Path folder;

    private static CPrograms programs;
    private static Path calls;
    private static Path scenes;

    @BeforeAll
    static void compile() throws Exception {
        programs = new CPrograms(folder);
        calls = programs.build("calls", "calls.c");
        scenes = programs.build("scenes", "scenes.c", "-pthread");
    }

    private static Invocation finished(String options, Object... command) {
        Invocation run = Invocation.of(options + " --", command);
        assertEquals(0, run.exitCode(), run.err());
        return run;
    }

    private static void assertFails(int exitCode, String message, String options, Object... command) {
        Invocation run = Invocation.of(options + " --", command);
        assertEquals(exitCode, run.exitCode(), run.err());
        assertTrue(run.err().contains(message), run.err());
    }

    @Test
    void everyKindOfParameterArrivesAndThreadsChangeNothing() {
        String options = REPEATABLE + "-n 4 --machine frontier --json - ";
        Invocation alone = finished(options + "--engine sequential", calls, "spawn");
        Invocation together = finished(options + "--threads 3", calls, "spawn");
        assertEquals("passed\n".repeat(4), alone.err());
        assertEquals(alone.field("digest"), together.field("digest"));
        assertEquals("true", alone.field("repeatable"));
    }

    @Test
    void theProfileCountsCallsThatCouldBeAnsweredLocally() {
        Invocation run = finished(REPEATABLE + "-n 4 --machine frontier --profile --json -", calls);
        assertTrue(
                Pattern.compile("\"MPI_Get_count\"[^}]*\"calls\": 28,")
                        .matcher(run.out())
                        .find(),
                run.out());
    }

    @Test
    void memoryMovesOverTheSocketWhereTheKernelDeniesAccess() throws Exception {
        ProcessBuilder run = programs.rankwarp(REPEATABLE + "-n 4 --machine frontier --", calls);
        run.command()
                .addFirst(programs.buildWith("gcc", "confined", "confined.c").toString());
        assertEquals("passed\n".repeat(4), CPrograms.outputOf(run, 0));
    }

    @Test
    void linesComeWholeAndInTheOrderOfSimulatedTime() {
        Invocation run = finished(REPEATABLE + "-n 3", scenes, "print");
        assertEquals("rank 2 at 0.001\nrank 1 at 0.002\nrank 0 at 0.003\n", run.out());
        assertEquals("error 2\nerror 1\nerror 0\n", run.err());
    }

    @Test
    void onlyRankZeroReadsStandardInput() throws Exception {
        Path input = Files.writeString(folder.resolve("input"), "one\ntwo\n");
        ProcessBuilder run = programs.rankwarp(REPEATABLE + "-n 2 --", scenes, "read");
        assertEquals("0 read one\n1 read nothing\n", CPrograms.outputOf(run.redirectInput(input.toFile()), 0));
    }

    @Test
    void clocksShowSleepsAndCharges() {
        Invocation run = finished(REPEATABLE + "-n 1 --set compute.speed=1Gflops", scenes, "clocks");
        assertEquals("3600750000000 3600 750000 3600750000 3600.75\n", run.out());
    }

    @Test
    void theHeaderDoesNothingUnderMpich() throws Exception {
        Path charging = programs.build("charging", "charging.c");
        assertEquals("0\n", CPrograms.outputOf(programs.process(List.of(charging.toString())), 0));
        assertEquals("1\n", finished(REPEATABLE + "-n 1", charging).out());
    }

    @Test
    void processorTimeIsScaledToTheMachine() {
        String options = "run -n 1 --json - --set compute.host_speed=8Gflops --set compute.speed=2Gflops";
        Invocation run = finished(options, scenes, "spin");
        double seconds = Long.parseLong(run.field("end_time_ps")) / 1e12;
        // The program uses at least 50 ms, and a busy computer may book more on it.
        assertTrue(seconds > 0.199 && seconds < 0.7, run.out());
        assertEquals("false", run.field("repeatable"));
    }

    @Test
    void aWrappedRankMayHaveThreadsAndChildren() {
        Invocation run = finished(REPEATABLE + "-n 2", "env", "bash", "-c", "\"$0\" family; echo after", scenes);
        assertEquals(
                List.of("after", "after", "child of 0", "child of 1"),
                run.out().lines().sorted().toList());
    }

    @Test
    void ranksOnDifferentThreadsRunAtTheSameTime(@TempDir Path place) {
        finished(REPEATABLE + "-n 2 --threads 2", scenes, "meet", place);
    }

    @Test
    void aRankThatFailsEndsTheRun() {
        String options = REPEATABLE + "-n 3";
        assertFails(4, "rank 1 was killed by signal 15 (SIGTERM)", options, scenes, "crash");
        assertEquals(
                "last words\n", Invocation.of(options + " --", scenes, "crash").out());
        assertFails(4, "rank 1 exited with code 0 without calling MPI_Finalize", options, scenes, "exit");
        assertFails(4, "rank 1 called MPI_Abort with code 42", options, scenes, "abort");
        assertFails(4, "MPI_ERR_BUFFER: the address 0x7000 cannot be read", options, scenes, "unmapped");
        assertFails(4, "MPI_ERR_BUFFER: the address 0x7000 cannot be written", options, scenes, "fetch");
        assertFails(3, "MPI_Recv (source 1, tag 7", options, scenes, "deadlock");
    }

    @Test
    void aWrapperThatDropsThePreloadedLibraryIsSuspected() {
        assertFails(4, "if a wrapper replaces or clears LD_PRELOAD", "run -n 2", "env", "LD_PRELOAD=", "true");
    }

    @Test
    void aRankThatNeverConnectsEndsTheRun() {
        assertFails(4, "rank 0 exited with code 3 before MPI_Init", "run -n 20", "sh", "-c", "exit 3");
        assertFails(4, "rank 0 has not called MPI_Init", "run -n 1 --set native.init_timeout=1ms", "sleep", "600");
    }

    @Test
    void nothingIsLeftWhenRankwarpIsKilled() throws Exception {
        Process run = programs.rankwarp("run -n 1 --", scenes, "linger").start();
        Path note = folder.resolve("lingering");
        while (!Files.exists(note)) {
            assertFalse(run.waitFor(20, TimeUnit.MILLISECONDS));
        }
        String[] facts = Files.readString(note).split(" ");
        Path sockets = Path.of(facts[3]).getParent();
        assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(sockets)));
        run.destroyForcibly().waitFor();
        for (int tries = 0; tries < 3000 && Files.exists(sockets); tries++) {
            Thread.sleep(20);
        }
        assertFalse(Files.exists(sockets));
        assertFalse(Files.exists(Path.of("/proc", facts[1])));
        assertFalse(Files.exists(Path.of("/proc", facts[2])));
    }

    @Test
    void aSignalInterruptsARankThatNeverCallsAgain(@TempDir Path place) throws Exception {
        Process run = new CPrograms(place)
                .rankwarp("run -n 1 --json result.json --", scenes, "linger")
                .start();
        while (!Files.exists(place.resolve("lingering"))) {
            assertFalse(run.waitFor(20, TimeUnit.MILLISECONDS));
        }
        run.toHandle().destroy();
        run.waitFor();
        assertTrue(Files.readString(place.resolve("result.json")).contains("\"status\": \"interrupted\""));
    }

    @Test
    void theResultsSettingsRepeatTheRun() throws Exception {
        Invocation first = finished(REPEATABLE + "-n 2 --json -", scenes, "print", "", "010");
        StringBuilder settings =
                new StringBuilder(first.out().substring(first.out().indexOf("\"settings\"")));
        int depth = 0;
        int end = settings.indexOf("{");
        do {
            depth += settings.charAt(end) == '{' ? 1 : settings.charAt(end) == '}' ? -1 : 0;
            end++;
        } while (depth > 0);
        Path file = Files.writeString(folder.resolve("again.yaml"), settings.substring(settings.indexOf("{"), end));
        assertEquals(first.field("digest"), Invocation.of("run --json -", file).field("digest"));
    }

    @Test
    void aToolSeesCallsHoweverItIsAdded() throws Exception {
        Path tool = programs.build("libtool.so", "tool.c", "-shared", "-fPIC");
        Path source = Path.of("src/test/resources/native/tool.c").toAbsolutePath();
        String column = "vector(2,1,3, MPI_INT)";
        String seen = "MPI_Sendrecv struct(2,1,1,@0,@8, MPI_DOUBLE " + column + ")\nMPI_Bcast " + column + "\n";
        String options = REPEATABLE + "-n 2";
        assertEquals(
                seen,
                finished(options, programs.build("joined", "nested.c", source.toString()))
                        .out());
        assertEquals(
                seen,
                finished(options, programs.build("linked", "nested.c", tool.toString()))
                        .out());
        ProcessBuilder preloading = programs.rankwarp(options + " --", programs.build("plain", "nested.c"));
        preloading.environment().put("LD_PRELOAD", tool.toString());
        assertEquals(seen, CPrograms.outputOf(preloading, 0));
    }

    @Test
    void checkListsWhatAProgramAndItsLibrariesCannotCall() throws Exception {
        programs.build("libother.so", "unsupported.c", "-shared", "-fPIC", "-Dmain=scene");
        Path user = programs.build("user", "charging.c", "-Wl,--no-as-needed,-rpath,$ORIGIN", "-L.", "-lother");
        assertTrue(finished("check -n 2", user).err().contains("a call of one fails: MPI_T_cvar_get_num\n"));
        assertFalse(finished("check -n 2", calls).err().contains("imports"));
    }

    @Test
    void aFunctionThatIsNotSimulatedFailsWithItsName() throws Exception {
        Path program = programs.build("unsupported", "unsupported.c", "-Wl,-z,now");
        assertFails(4, "failed in MPI_T_cvar_get_num with MPI_ERR_UNSUPPORTED_OPERATION", "run -n 1", program);
    }

    @Test
    void whatCannotRunIsRefusedAtTheStart() throws Exception {
        assertFails(2, "linked statically", "check -n 2", programs.buildWith("gcc", "static", "confined.c", "-static"));
        Path other = programs.build("other.so", "tool.c", "-shared", "-fPIC", "-Wl,-soname,libmpi.so.40");
        Path foreign = programs.build("foreign", "nested.c", other.toString());
        assertFails(2, "is linked to Open MPI (libmpi.so.40)", "check -n 2", foreign);
        assertFails(2, "each rank of a native program is a process", "run -n 2^23", calls);
        assertFails(2, "another kind of workload", "run -n 2 --workload halo3d", calls);
    }

    @Test
    void netpipeReportsTheModelledLatencyAndBandwidth() throws Exception {
        assumeTrue(Executables.find("NPmpich2", Path.of(""), System.getenv("PATH")) != null);
        Path table = folder.resolve("np.out");
        String options = REPEATABLE + "-n 2 --loggops L=10000,o=0,g=0,G=1,S=100000000";
        finished(options, "NPmpich2", "-n", "5", "-p", "0", "-u", "1048576", "-o", table);
        List<String> rows = Files.readAllLines(table);
        assertTrue(rows.size() > 20);
        for (String row : rows) {
            String[] columns = row.strip().split(" +");
            long bytes = Long.parseLong(columns[0]);
            double seconds = 10e-6 + (bytes - 1) * 1e-9;
            // Its clock has microseconds, over ten trips, and its megabit has 2^20 bits.
            assertEquals(seconds, Double.parseDouble(columns[2]), 0.15e-6, row);
            assertEquals(1, Double.parseDouble(columns[1]) / (8 * bytes / seconds / (1 << 20)), 0.015, row);
        }
    }
}
