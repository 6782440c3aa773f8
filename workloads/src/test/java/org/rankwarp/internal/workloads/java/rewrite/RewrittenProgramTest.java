package org.rankwarp.internal.workloads.java.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.input.InputException;

class RewrittenProgramTest {
    @TempDir
    Path folder;

    @Test
    void redirectsCallsAndReferences() throws Exception {
        RewrittenProgram program = compile("""
                import java.util.concurrent.*; import java.util.concurrent.locks.*; import java.util.function.*;
                public class Main {
                    interface Nap { void take(long time) throws Exception; }
                    static class Worker extends Thread { static void rest() throws Exception { sleep(5); } }
                    static class Own extends Thread { public static void sleep(long time) {} }
                    public static Object run() throws Exception {
                        for (int i = 1; i < 3; i++) { try { System.exit(i); } catch (RuntimeException e) { break; } }
                        Runtime.getRuntime().exit(3); Runtime.getRuntime().halt(4);
                        Thread.sleep(1); Thread.sleep(1, 2); Thread.sleep(java.time.Duration.ofNanos(3));
                        TimeUnit.MICROSECONDS.sleep(4); Worker.rest(); Own.sleep(6);
                        LockSupport.parkNanos(7); LockSupport.parkNanos("", 8);
                        IntConsumer halt = Runtime.getRuntime()::halt; halt.accept(9);
                        ObjIntConsumer<Runtime> exit = Runtime::exit; exit.accept(Runtime.getRuntime(), 10);
                        Nap nap = TimeUnit.NANOSECONDS::sleep; nap.take(12);
                        Supplier<Long> clock = System::nanoTime;
                        StackTraceElement here = new Throwable().getStackTrace()[0];
                        return clock.get() + " " + System.currentTimeMillis() + " " + here;
                    }
                }
                """);
        RecordingHooks.CALLS.remove();
        assertThat(run(program.newLoader())).isEqualTo("11 22 Main.run(Main.java:16)");
        assertThat(String.join(", ", RecordingHooks.CALLS.get()))
                .isEqualTo("exit 1, exit 2, exit 3, halt 4, sleep 1000000, sleep 1000002, sleep 3, sleep 4000, "
                        + "sleep 5000000, park 7, park 8, halt 9, exit 10, sleep 12");
    }

    @Test
    void reportsOnlyMutableStaticsThatAreReachable() throws IOException {
        ProgramSurvey survey = compile("""
                import java.util.*; import java.util.function.*;
                public class Main {
                    enum Colour { RED } record Point(int x, String name, Colour colour, Point next) {}
                    record Row(int[] cells) {}
                    static class Base { static int inherited; } static class Derived extends Base {}
                    static int counter; static int setOnce = 3; static int[] notFinal = {1};
                    static final double[] TABLE = new double[2]; static final List<String> LOG = new ArrayList<>();
                    static final List<String> NAMES = List.of("a"); static final List<int[]> ROWS = List.of(notFinal);
                    static final Point ORIGIN = new Point(0, "", Colour.RED, null);
                    static final Row ROW = new Row(null);
                    static final Integer BOX = 4; static final Object LOCK = new Object();
                    static final IntUnaryOperator TWICE = x -> 2 * x; static final Random RANDOM = new Random(1);
                    static final Object EITHER = setOnce > 0 ? new int[1] : "text";
                    static final java.util.concurrent.TimeUnit UNIT = java.util.concurrent.TimeUnit.DAYS;
                    static void run(Thread.State state) {
                        assert state != null; Derived.inherited = 1; Runnable later = Far::touch;
                        switch (state) { case NEW -> counter++; default -> {} }
                    }
                }
                class Far { static long total; static void touch() { total++; } }
                class Unused { static int[] cells = {1}; }
                """).survey("Main");
        assertThat(survey.mutableStatics())
                .map(MutableStatic::toString)
                .containsExactlyInAnyOrder(
                        "Main.counter",
                        "Main.notFinal",
                        "Main.TABLE",
                        "Main.LOG",
                        "Main.ROWS",
                        "Main.ROW",
                        "Main.RANDOM",
                        "Main.EITHER",
                        "Main$Base.inherited",
                        "Far.total");
    }

    @Test
    void eachLoaderHasItsOwnStaticsFromAJarOrFromMemory() throws Exception {
        compile("public class Main { static int n; public static Object run() { return ++n + System.nanoTime(); } }");
        Path jar = folder.resolve("program.jar");
        tool("jar", "cf", jar.toString(), "-C", folder.toString(), "Main.class");
        byte[] bytes = Files.readAllBytes(folder.resolve("Main.class"));
        try (ProgramFiles packed = new ProgramFiles(Map.of(), List.of(folder.resolve("*")));
                ProgramFiles inMemory = new ProgramFiles(Map.of("Main", bytes), List.of())) {
            for (RewrittenProgram program : List.of(programOf(packed), programOf(inMemory))) {
                ClassLoader first = program.newLoader();
                assertThat(List.of(run(first), run(first), run(program.newLoader())))
                        .containsExactly(12L, 13L, 12L);
            }
            assertThat(programOf(packed).newLoader().getResource("Main.class")).isNotNull();
        }
    }

    @Test
    void initialisesWhatNeedsNoRank() throws Exception {
        RewrittenProgram program = compile("""
                public class Main {
                    static String log = "";
                    public static Object run() { return log; }
                    static long unused() { return Plain.n + Timed.start + Child.n + Broken.n; }
                }
                class Plain { static int n = 1; static { Main.log += "plain"; } }
                class Timed { static long start = new Clock().read(); static { Main.log += "timed"; } }
                class Child extends Timed { static int n = 1; }
                class Clock { long read() { return System.nanoTime(); } }
                class Broken { static int n = Integer.parseInt("x"); }
                """);
        ProgramSurvey survey = program.survey("Main");
        assertThat(survey.initialisersThatNeedARank())
                .isEqualTo(Map.of("Timed", "java.lang.System.nanoTime", "Child", "java.lang.System.nanoTime"));
        ClassLoader loader = program.newLoader();
        assertThat(survey.initialise(loader)).singleElement().satisfies(failure -> {
            assertThat(failure.className()).isEqualTo("Broken");
            assertThat(failure.cause()).isInstanceOf(NumberFormatException.class);
        });
        assertThat(run(loader)).isEqualTo("plain");
    }

    @Test
    void namesWhatIsMissingOrDamaged() throws IOException {
        Path text = Files.writeString(folder.resolve("Bad.class"), "no class file");
        RewrittenProgram program = programOf(new ProgramFiles(Map.of(), List.of(folder)));
        assertThatThrownBy(() -> program.survey("Absent"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no class Absent");
        assertThatThrownBy(() -> program.survey("Bad")).hasMessageContaining("class Bad is damaged");
        assertThatThrownBy(() -> new ProgramFiles(Map.of(), List.of(text))).hasMessageContaining("readable jar");
        assertThatThrownBy(() -> new ProgramFiles(Map.of(), List.of(folder.resolve("x"))))
                .hasMessageContaining("does not exist");
    }

    private RewrittenProgram compile(String source) throws IOException {
        tool(
                "javac",
                "-proc:none",
                "-cp",
                folder.toString(),
                Files.writeString(folder.resolve("Main.java"), source).toString());
        return programOf(new ProgramFiles(Map.of(), List.of(folder)));
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static RewrittenProgram programOf(ProgramFiles files) {
        return new RewrittenProgram(files, RecordingHooks.class.getName(), RecordingHooks.class.getClassLoader());
    }

    private static Object run(ClassLoader loader) throws ReflectiveOperationException {
        return loader.loadClass("Main").getMethod("run").invoke(null);
    }
}
