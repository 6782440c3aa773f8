package org.rankwarp.internal.cli.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** The arguments that {@code run} and {@code check} share, and those that {@code phold} takes too. */
final class RunOptions {
    static final String PER_RANK = "--per-rank";

    private RunOptions() {}

    static void declare(Arguments arguments) {
        arguments.operand("RUN.yaml", "A file of settings. Options override it.");
        arguments.setting("workload", "NAME", "A built-in workload; see 'rankwarp workloads'.", "--workload");
        arguments.setting("goal", "FILE", "A GOAL schedule, as text or gzipped.", "--goal");
        arguments.setting(
                "trace", "FILE", "A SimGrid trace or a list of its files, or the folder of a recording.", "--trace");
        arguments.setting(
                "skeleton",
                "FILE.yaml",
                "A program's outline; vary it with --set parameters.NAME=VALUE.",
                "--skeleton");
        arguments.setting(
                "java",
                "FILE.java|CLASS",
                "A Java MPI program. Its arguments follow '--'. Without this, a native program does.",
                "--java");
        arguments.setting("java.classpath", "PATH", "Folders and jars with the program's classes.", "--classpath");
        arguments.takesProgramWords();
        arguments.setting(
                "ranks",
                "N",
                "How many ranks, such as 4096 or 2^20. Default: those of the schedule or trace, or the whole machine.",
                "-n",
                "-np",
                "--ranks");
        declareMachine(arguments);
        arguments.switchOn("tools.profile", "Sum a program's calls, bytes and time per MPI function.", "--profile");
        arguments.switchOn(
                "tools.check_buffers",
                "Check a program's buffers, datatypes, collectives and handles.",
                "--check-buffers");
        arguments.setting("record", "DIR", "Save a program's operations there, for --trace to replay.", "--record");
        arguments.setting("otf2.folder", "DIR", "Write an OTF2 archive there, for Vampir or Scalasca.", "--otf2");
        arguments.listSetting("tools.classes", "CLASS", "An mpi.Tool that sees each call. May be repeated.", "--tool");
        arguments.setting(
                "log.folder", "DIR", "Keep the events and checkpoints there; see 'rankwarp resume'.", "--log");
        declareCommon(arguments);
        arguments.flag("Add each rank's end time to the result document.", PER_RANK);
    }

    static void declareMachine(Arguments arguments) {
        arguments.setting(
                "machine",
                "NAME|FILE",
                "A preset (see 'rankwarp machines'), a YAML file or a SimGrid platform in XML."
                        + " Default: a flat LogGOPS machine of any size.",
                "--machine");
        arguments.simGridOptions("An option of SimGrid, for a platform in XML. May be repeated.");
        arguments.setting("ranks_per_node", "K", "Default: the machine's own, else 1.", "--ranks-per-node");
        arguments.setting("placement.hostfile", "FILE", "Names the nodes that the ranks run on.", "--hostfile");
        arguments.setting(
                "network",
                "MODEL",
                "loggops (no contention), flow (shared links, exact), bulk (shared links, fast) or packet"
                        + " (buffers and credits). Default: flow on a"
                        + " SimGrid platform, bulk on another machine, else loggops.",
                "--network");
        arguments.setting(
                "loggops",
                "LIST",
                "Any of L=2500,o=1500,g=1000,G=6,O=0,S=65535: nanoseconds, per byte for G and O, and bytes for S.",
                "--loggops");
        arguments.setting(
                "backend", "NAME", "auto, scalar, vector, opencl or tornado; see 'rankwarp devices'.", "--backend");
    }

    static void declareCommon(Arguments arguments) {
        arguments.setting("engine", "NAME", "sequential, conservative (the default) or optimistic.", "--engine");
        arguments.setting("threads", "N", "Default: all cores. The result does not depend on it.", "--threads");
        Distribution.declare(arguments);
        arguments.setting("seed", "N", "Of all that is random. Default: 1.", "--seed");
        arguments.anySetting("Any setting, by its dotted path. May be repeated.");
        Output.declare(arguments);
    }

    /** For commands that run again what a log holds. */
    static void declareMeans(Arguments arguments) {
        arguments.setting("engine", "NAME", "sequential, conservative or optimistic. Default: the log's.", "--engine");
        arguments.setting("threads", "N", "Default: the log's. The result does not depend on it.", "--threads");
        arguments.setting("backend", "NAME", "See 'rankwarp devices'. Default: the log's.", "--backend");
        arguments.anySetting("A setting such as engine.parallel_threshold, which cannot change the result.");
    }

    static PreparedRun prepare(Arguments arguments, Terminal terminal) {
        return terminal.processes().prepare(settings(arguments));
    }

    static RunSettings settings(Arguments arguments) {
        Optional<String> runFile = arguments.operand();
        RunSettings file = runFile.isEmpty() ? RunSettings.empty() : readRunFile(runFile.get(), arguments);
        RunSettings options = arguments.settings();
        if (arguments.has(Arguments.END_OF_OPTIONS)) {
            boolean isJava =
                    file.overriddenBy(options).tree().get("java").get("main").isPresent();
            options = options.withTexts(
                    isJava ? "java.args" : "native.command", arguments.programWords(), Arguments.END_OF_OPTIONS);
        }
        return runFile.isEmpty() ? options : file.overriddenBy(options);
    }

    /** Users of mpirun put the program where the run file goes. */
    private static RunSettings readRunFile(String name, Arguments arguments) {
        Path file = Arguments.toPath(name);
        try {
            return RunSettings.fromFile(file);
        } catch (InputException e) {
            if (Files.isRegularFile(file) && Files.isExecutable(file) && !name.matches("(?i).*\\.(ya?ml|json|gz)")) {
                throw arguments.usageError(
                        e.getMessage() + "\nIf this is a program to simulate, put it last, as in: -- " + name);
            }
            throw e;
        }
    }

    static void warn(List<String> warnings, Terminal terminal) {
        for (String warning : warnings) {
            terminal.err().println("rankwarp: warning: " + warning);
        }
    }
}
