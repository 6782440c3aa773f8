package org.rankwarp.internal.simulator.run;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Sha256;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.nativempi.NativeProgram;
import org.rankwarp.internal.nativempi.build.DropIn;
import org.rankwarp.internal.nativempi.build.Executables;
import org.rankwarp.internal.nativempi.elf.Imports;
import org.rankwarp.internal.nativempi.link.HostLimits;
import org.rankwarp.internal.nativempi.server.Dispatch;
import org.rankwarp.internal.nativempi.server.Launch;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.SettingsRecord;
import org.rankwarp.internal.simulator.settings.ToolChoice;

/** Makes the job that runs a native program. */
final class NativeJob {
    static final String NATIVE = "native";

    private static final String COMMAND = "command";
    private static final String INIT_TIMEOUT = "init_timeout";
    private static final String DEFAULT_INIT_TIMEOUT = "60s";
    private static final String HOST_SPEED = "host_speed";
    private static final String IGNORE = "ignore";
    private static final String MEASURE = "measure";

    private NativeJob() {}

    static Job read(Setting run, @Nullable LoadedMachine machine, long seed) {
        for (String key : List.of("workload", "goal", "skeleton", TraceJob.TRACE, JavaJob.JAVA)) {
            if (run.get(key).isPresent()) {
                throw run.get(key)
                        .error("this belongs to another kind of workload, but the run is of a native program");
            }
        }
        Setting settings = run.get(NATIVE);
        settings.requireKnownKeys(COMMAND, INIT_TIMEOUT);
        if (!ToolChoice.read(run).classes().isEmpty()) {
            throw run.get(ToolChoice.TOOLS)
                    .get("classes")
                    .error("these tools are for Java programs; link or preload a native program's own");
        }
        List<String> command = command(settings);
        Path file = executable(settings, command.getFirst());
        long initTimeoutPs =
                settings.get(INIT_TIMEOUT).orElse(DEFAULT_INIT_TIMEOUT).timePs();
        double hostFlopsPerS = hostFlopsPerS(run.get(TraceJob.COMPUTE));
        CollectiveChoices choices = CollectiveChoices.read(run.get("collectives"));
        Site site = Site.of(run, machine, Site.givenRanks(run), seed);
        int ranks = site.placement().rankCount();
        String libraryPath = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
        SortedSet<String> imports = Imports.of(file, libraryPath);
        new HostLimits(Path.of("/")).require(ranks);
        boolean spawns = imports.stream().anyMatch(name -> name.startsWith("MPI_Comm_spawn"));
        int spare = JavaJob.spareRanks(run, spawns, site);
        if (spare > 0) {
            site = Site.of(run, machine, OptionalInt.of(ranks + spare), seed);
        }
        DropIn library = DropIn.obtain(System.getenv(), Imports.mayUseFortran(file, libraryPath));
        Launch launch = new Launch(library, new Dispatch(), command, ranks, hostFlopsPerS, initTimeoutPs);
        imports.removeAll(launch.dispatch().working());
        NativeProgram program =
                new NativeProgram(launch, ranks + spare, choices, ProgramHost.of(run, site), warnings(imports, launch));
        return new Job(String.valueOf(file.getFileName()), program, site);
    }

    /** Writes these settings down, and returns {@code inputs} with the program's file. */
    static InputFiles recordIn(SettingsRecord record, InputFiles inputs, NativeProgram program, Site site) {
        Setting run = record.tree();
        JavaJob.recordProgram(record, program, program.measuresCompute(), site);
        record.put("native.init_timeout", run.get(NATIVE).get(INIT_TIMEOUT).orElse(DEFAULT_INIT_TIMEOUT));
        if (program.measuresCompute()) {
            record.put(
                    "compute.host_speed",
                    run.get(TraceJob.COMPUTE).get(HOST_SPEED).orElse(TraceJob.FLAT_SPEED));
        }
        List<String> command = new ArrayList<>(program.start().command());
        Path file = executable(run.get(NATIVE), command.getFirst());
        // A link is not followed, since programs such as Python go by the name that they were called by.
        command.set(0, file.toString());
        record.put("native.command", Setting.ofTexts(COMMAND, command, NATIVE).get(COMMAND));
        return inputs.with(file, () -> hash(file));
    }

    /** A program with its debugging information may be larger than the heap. */
    private static String hash(Path file) {
        try (DigestInputStream bytes = new DigestInputStream(Files.newInputStream(file), Sha256.newDigest())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return Sha256.LABEL + Sha256.hex(bytes.getMessageDigest());
        } catch (IOException e) {
            return "unreadable";
        }
    }

    private static List<String> command(Setting settings) {
        Setting given = settings.get(COMMAND);
        if (!given.isList() || given.items().isEmpty()) {
            throw settings.error("name the program after '--', or as in 'native: {command: [./app, argument]}'");
        }
        List<String> words = new ArrayList<>();
        given.items().forEach(item -> words.add("".equals(item.toPlain()) ? "" : item.text()));
        if (words.getFirst().contains("/")) {
            words.set(0, given.items().getFirst().path().toAbsolutePath().toString());
        }
        return List.copyOf(words);
    }

    private static Path executable(Setting settings, String name) {
        Path file = Executables.find(name, Path.of(""), System.getenv().getOrDefault("PATH", ""));
        if (file != null) {
            return file;
        }
        String problem = name.contains("/") ? "there is no file " + name : "'" + name + "' is not on the PATH";
        if (name.endsWith(".java")) {
            problem = "give a Java program with --java, and only its arguments after '--'";
        } else if (Executables.find("./" + name, Path.of(""), "") != null) {
            problem += " (did you mean './" + name + "'?)";
        } else if (name.contains("/") && Files.exists(Path.of(name))) {
            problem = name + " is not an executable file";
        }
        throw settings.get(COMMAND).error(problem);
    }

    private static double hostFlopsPerS(Setting compute) {
        compute.requireKnownKeys("mode", "speed", HOST_SPEED);
        double flopsPerS = compute.get(HOST_SPEED).orElse(TraceJob.FLAT_SPEED).flopsPerS();
        return compute.get("mode")
                        .orElse(MEASURE)
                        .choice(List.of(IGNORE, MEASURE))
                        .equals(MEASURE)
                ? flopsPerS
                : 0;
    }

    private static List<String> warnings(SortedSet<String> missing, Launch launch) {
        List<String> warnings = new ArrayList<>();
        if (!missing.isEmpty()) {
            warnings.add("the program imports functions that rankwarp does not simulate, and a call of one fails: "
                    + String.join(", ", missing));
        }
        if (launch.hostFlopsPerS() > 0) {
            warnings.add("compute time is measured on this computer, so the result is not repeatable;"
                    + " --set compute.mode=ignore leaves it out");
        }
        return warnings;
    }
}
