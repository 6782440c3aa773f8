package org.rankwarp.internal.simulator.run;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.program.ProcessProgram;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.SettingsRecord;
import org.rankwarp.internal.simulator.settings.ToolChoice;
import org.rankwarp.internal.workloads.java.JavaCode;
import org.rankwarp.internal.workloads.java.JavaProgram;

/** Makes the job that runs a Java program. */
final class JavaJob {
    static final String JAVA = "java";
    static final String SPARE_RANKS = "spare_ranks";

    private static final String MAIN = "main";
    private static final String CLASSPATH = "classpath";
    private static final String SHARED = "shared";
    private static final String PER_RANK = "per-rank";
    private static final String IGNORE = "ignore";
    private static final String MEASURE = "measure";
    private static final int FEWEST_SPARE_RANKS = 64;
    private static final int MOST_SPARE_RANKS = 1 << 29;
    private static final int NAMES_SHOWN = 3;

    private JavaJob() {}

    static Job read(Setting run, @Nullable LoadedMachine machine, long seed) {
        Setting java = run.get(JAVA);
        java.requireKnownKeys(MAIN, CLASSPATH, "args", "statics");
        if (!java.get(MAIN).isPresent()) {
            throw java.error("name the program too, as in --java Main.java");
        }
        String statics = java.get("statics").orElse(SHARED).choice(List.of(SHARED, PER_RANK));
        Setting compute = run.get(TraceJob.COMPUTE);
        compute.requireKnownKeys("mode", "speed");
        String mode = compute.get("mode").orElse(IGNORE).choice(List.of(IGNORE, MEASURE));
        CollectiveChoices choices = CollectiveChoices.read(run.get("collectives"));
        List<String> arguments = java.get("args").items().stream()
                .map(item -> "".equals(item.toPlain()) ? "" : item.text())
                .toList();
        Site site = Site.of(run, machine, Site.givenRanks(run), seed);
        int ranks = site.placement().rankCount();
        JavaCode code = code(java).withTools(ToolChoice.read(run).classes());
        int spare = spareRanks(run, code.spawns(), site);
        if (spare > 0) {
            site = Site.of(run, machine, OptionalInt.of(ranks + spare), seed);
        }
        JavaProgram program = new JavaProgram(
                code,
                arguments,
                ranks,
                ranks + spare,
                statics.equals(PER_RANK),
                mode.equals(MEASURE),
                choices,
                ProgramHost.of(run, site),
                List.of());
        return new Job(code.mainClass(), program, site);
    }

    /** Ranks that share mutable state must take turns in one order, or the result would depend on the threads. */
    static boolean needsOneThread(JavaProgram program) {
        return sharesStatics(program) || program.code().waitsWithLocks();
    }

    private static boolean sharesStatics(JavaProgram program) {
        return !program.ownStatics() && !program.code().sharedState().isEmpty();
    }

    static List<String> warnings(JavaProgram program) {
        List<String> warnings = new ArrayList<>();
        if (program.code().waitsWithLocks()) {
            warnings.add("ranks may wait in MPI while they hold a Java lock, so they run on one thread");
        }
        if (sharesStatics(program)) {
            List<String> names = program.code().sharedState();
            int more = names.size() - NAMES_SHOWN;
            warnings.add("all ranks share the program's static fields, and some can change ("
                    + String.join("; ", more > 0 ? names.subList(0, NAMES_SHOWN) : names)
                    + (more > 0 ? "; and " + more + " more" : "")
                    + "), so the ranks run on one thread; --set java.statics=per-rank gives each rank its own");
        }
        if (program.measuresCompute()) {
            warnings.add("compute time is measured on this computer, so the result is not repeatable");
        }
        return warnings;
    }

    /** Writes these settings down, and returns {@code inputs} with the files that they name. */
    static InputFiles recordIn(SettingsRecord record, InputFiles inputs, JavaProgram program, Site site) {
        Setting run = record.tree();
        Setting java = run.get(JAVA);
        recordProgram(record, program, program.measuresCompute(), site);
        record.put("java.statics", program.ownStatics() ? PER_RANK : SHARED);
        List<Path> classPath = classPath(java);
        if (!classPath.isEmpty()) {
            record.put(
                    "java.classpath",
                    classPath.stream().map(InputFiles::absolute).collect(Collectors.joining(File.pathSeparator)));
        }
        if (isSource(java)) {
            record.put("java.main", InputFiles.absolute(java.get(MAIN).path()));
        }
        InputFiles all = inputs;
        for (Path file : program.code().sourceFiles()) {
            all = all.with(file);
        }
        return classPath.isEmpty()
                ? all
                : all.withParts(classPath.getFirst(), program.code().classFiles());
    }

    /** The settings that programs of any language have. */
    static void recordProgram(SettingsRecord record, ProcessProgram program, boolean measuresCompute, Site site) {
        Setting run = record.tree();
        record.put("ranks", program.initialRankCount());
        record.put(SPARE_RANKS, program.rankCount() - program.initialRankCount());
        record.put("compute.mode", measuresCompute ? MEASURE : IGNORE);
        if (site.loaded() == null) {
            record.put("compute.speed", run.get(TraceJob.COMPUTE).get("speed").orElse(TraceJob.FLAT_SPEED));
            record.put("mpi.test_delay", run.get("mpi").get("test_delay").orElse(ProgramHost.FLAT_TEST_DELAY));
            record.put("mpi.iprobe_delay", run.get("mpi").get("iprobe_delay").orElse(ProgramHost.FLAT_IPROBE_DELAY));
        }
    }

    private static boolean isSource(Setting java) {
        return java.get(MAIN).text().transform(LetterCase.LOWER).endsWith(".java");
    }

    private static JavaCode code(Setting java) {
        Setting main = java.get(MAIN);
        if (isSource(java)) {
            return JavaCode.compile(main.path(), classPath(java));
        }
        if (main.text().contains("/") || main.text().matches(".*\\.(class|jar)")) {
            throw main.error("expected a file that ends in .java, or the name of a class on --classpath");
        }
        return JavaCode.ofClass(main.text(), classPath(java));
    }

    /** A class is looked for in the working folder unless a path is given, as {@code java} would. */
    private static List<Path> classPath(Setting java) {
        Setting given = java.get(CLASSPATH);
        if (!given.isPresent()) {
            return isSource(java) ? List.of() : List.of(Path.of("."));
        }
        List<Path> entries = new ArrayList<>();
        for (Setting item : given.isList() ? given.items() : List.of(given)) {
            for (String entry : item.text().split(File.pathSeparator, -1)) {
                entries.add(item.withText(entry.isEmpty() ? "." : entry).path());
            }
        }
        return entries;
    }

    /** By default a program that spawns can double, as far as the machine has room. */
    static int spareRanks(Setting run, boolean spawns, Site site) {
        if (run.get(SPARE_RANKS).isPresent()) {
            return (int) run.get(SPARE_RANKS).count(0, MOST_SPARE_RANKS);
        }
        if (!spawns) {
            return 0;
        }
        int ranks = site.placement().rankCount();
        long room = MOST_SPARE_RANKS;
        if (site.loaded() != null) {
            Setting placement = run.get("placement");
            boolean chosen = placement.get("hostfile").isPresent()
                    || placement.get("shape").isPresent();
            long nodes = chosen
                    ? site.placement().hostCount()
                    : site.loaded().machine().nodeCount();
            room = Math.clamp(nodes * site.ranksPerNode() - ranks, 0, MOST_SPARE_RANKS);
        }
        return (int) Math.min(Math.max(ranks, FEWEST_SPARE_RANKS), room);
    }
}
