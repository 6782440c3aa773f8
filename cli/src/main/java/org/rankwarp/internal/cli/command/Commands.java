package org.rankwarp.internal.cli.command;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankwarp.internal.cli.syntax.Help;
import org.rankwarp.internal.cli.syntax.Syntax;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.simulator.result.Version;
import org.rankwarp.internal.simulator.run.Memory;

/** Finds the command that is called, builds only that one, and turns what goes wrong into a message and a code. */
public final class Commands {
    private static final String EXAMPLES = """
              rankwarp run configs/examples/aurora-halo.yaml
              rankwarp run --workload allreduce --ranks 2^20 --set workload.size=8B
              rankwarp run --goal schedule.goal --json result.json
              rankwarp check --machine frontier --workload fft3d --ranks 4096
            """;

    private enum Entry {
        RUN("[RUN.yaml] [options] [-- PROGRAM ARGS]", "Simulate a workload, and predict its time."),
        CHECK("[RUN.yaml] [options] [-- PROGRAM ARGS]", "Validate a run, and estimate its memory and wall time."),
        CALIBRATE(
                "MEASURED... --machine M [--out FILE.yaml]",
                "Fit a machine to the output of OSU or IMB, or to a CSV file."),
        SWEEP("SWEEP.yaml --out DIR [options]", "Run a grid of settings, here or on Slurm."),
        REPORT("DIR|RESULT.json --out FILE.html", "Draw the charts of a sweep or a run, as one HTML file."),
        MACHINES("[NAME]", "List the machine presets, or describe one."),
        WORKLOADS("[NAME]", "List the built-in workloads with their settings."),
        SETTINGS("[PREFIX]", "List the settings of run, machine and sweep files."),
        DEVICES("[--check]", "List the back ends and their devices, or check them."),
        RESUME("DIR [options]", "Go on with a run that was stopped or killed, from its log."),
        LOG("show|verify|diff DIR [DIR] [options]", "List a log's events, verify it, or compare two."),
        SKELETON("RECORDING [--out FILE.yaml]", "Draft a skeleton from a recording of a program."),
        COMPARE("RECORDING SKELETON.yaml [options]", "Hold a skeleton against a recording of the program."),
        PHOLD("--lps N --end T [options]", "Run PHOLD, the benchmark of the simulation kernel."),
        COMPLETION("bash|zsh|fish", "Print a shell's script for completion with Tab.");

        private final String synopsis;
        private final String purpose;

        Entry(String synopsis, String purpose) {
            this.synopsis = synopsis;
            this.purpose = purpose;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        Command create() {
            return switch (this) {
                case RUN -> new RunCommand();
                case CHECK -> new CheckCommand();
                case CALIBRATE -> new CalibrateCommand();
                case SWEEP -> new SweepCommand();
                case REPORT -> new ReportCommand();
                case MACHINES -> new MachinesCommand();
                case WORKLOADS -> new WorkloadsCommand();
                case SETTINGS -> new SettingsCommand();
                case DEVICES -> new DevicesCommand();
                case RESUME -> new ResumeCommand();
                case LOG -> new LogCommand();
                case SKELETON -> new SkeletonCommand();
                case COMPARE -> new CompareCommand();
                case PHOLD -> new PholdCommand();
                case COMPLETION -> new CompletionCommand();
            };
        }
    }

    private Commands() {}

    /** Returns the exit code. */
    public static int execute(String[] words, Terminal terminal) {
        return Distribution.isAskedFor(words)
                ? Distribution.execute(words, terminal)
                : execute(words, terminal, terminal.err());
    }

    static int execute(String[] words, Terminal terminal, PrintStream complaints) {
        try {
            return dispatch(words, terminal);
        } catch (InputException e) {
            complaints.println("rankwarp: " + e.getMessage());
            return ExitCode.BAD_INPUT;
        } catch (OutOfMemoryError e) {
            complaints.println("rankwarp: " + Memory.exhausted(e).getMessage());
            return ExitCode.BAD_INPUT;
        } catch (RuntimeException | Error e) {
            complaints.println("rankwarp: this is a defect in rankwarp; please report it with what follows.");
            e.printStackTrace(complaints);
            return ExitCode.DEFECT;
        } finally {
            terminal.out().flush();
        }
    }

    private static int dispatch(String[] words, Terminal terminal) {
        if (words.length == 0) {
            terminal.err().print(overview());
            return ExitCode.BAD_INPUT;
        }
        if (words[0].equals("--version") || words[0].equals("-V")) {
            terminal.out().println("rankwarp " + Version.current());
            return ExitCode.FINISHED;
        }
        if (List.of("--help", "-h", "help").contains(words[0])) {
            terminal.out().print(words.length == 1 ? overview() : help(find(words[1])));
            return ExitCode.FINISHED;
        }
        Entry entry = find(words[0]);
        terminal.processes().requireSame("its command", entry.word());
        Command command = entry.create();
        Arguments arguments = declare(entry, command);
        if (!arguments.parse(Arrays.copyOfRange(words, 1, words.length))) {
            terminal.out().print(Help.of(arguments.syntax()));
            return ExitCode.FINISHED;
        }
        return command.execute(arguments, terminal);
    }

    private static String help(Entry entry) {
        return Help.of(declare(entry, entry.create()).syntax());
    }

    /** What each command takes. */
    public static List<Syntax> syntaxes() {
        return Arrays.stream(Entry.values())
                .map(entry -> declare(entry, entry.create()).syntax())
                .toList();
    }

    private static Arguments declare(Entry entry, Command command) {
        Arguments arguments = new Arguments(entry.word(), entry.synopsis, entry.purpose);
        command.declare(arguments);
        return arguments;
    }

    private static Entry find(String word) {
        List<String> words = new ArrayList<>();
        for (Entry entry : Entry.values()) {
            if (entry.word().equalsIgnoreCase(word)) {
                return entry;
            }
            words.add(entry.word());
        }
        List<String> meant = new ArrayList<>(words);
        meant.addAll(List.of("--version", "--help"));
        throw new InputException("unknown command '" + word + "'" + Suggestions.didYouMean(word, meant)
                + "; expected one of " + String.join(", ", words));
    }

    private static String overview() {
        StringBuilder text = new StringBuilder("Usage: rankwarp COMMAND [arguments]\n\n")
                .append("Predicts how an MPI program runs on a supercomputer.\n\nCommands:\n");
        for (Entry entry : Entry.values()) {
            text.append(String.format("  %-10s %s\n", entry.word(), entry.purpose));
        }
        return text.append(Help.examples(EXAMPLES))
                .append("\n'rankwarp COMMAND --help' shows a command's options, and --version the version.\n")
                .toString();
    }
}
