package org.rankwarp.internal.cli.command;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.terminal.Watch;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.simulator.log.LogComparison;
import org.rankwarp.internal.simulator.log.LogListing;
import org.rankwarp.internal.simulator.log.NewLog;

/** {@code rankwarp log show}, {@code verify} and {@code diff}. */
final class LogCommand implements Command {
    private static final String CSV = "--csv";
    private static final List<String> FILTERS = List.of("ranks", "from", "until");

    /** Asking a stream for its errors flushes it, so a listing asks only now and then whether its reader has gone. */
    private static final int LINES_PER_WRITE = 1024;

    @Override
    public void declare(Arguments arguments) {
        arguments.operands(
                "show|verify|diff DIR [DIR]",
                "show lists events; verify runs the simulation again and compares; diff compares two logs.");
        arguments.setting("ranks", "LIST", "show: only these ranks, such as 7 or 0-3,64.", "--rank", "--ranks");
        arguments.setting("from", "TIME", "show: from this simulated time, such as 40us.", "--from");
        arguments.setting("until", "TIME", "show: up to and including this time.", "--to", "--until");
        arguments.flag("show: CSV in place of text.", CSV);
        RunOptions.declareMeans(arguments);
        arguments.flag("verify: print no progress.", "-q", "--quiet");
        arguments.examples(
                "  rankwarp log show run-log --rank 7",
                "  rankwarp log show run-log --from 40us --until 45us --csv",
                "  rankwarp log verify run-log --engine optimistic",
                "  rankwarp log diff run-log other-log");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        List<String> words = arguments.operands();
        List<String> actions = List.of("show", "verify", "diff");
        String action = words.isEmpty() ? "" : words.getFirst().transform(LetterCase.LOWER);
        if (!actions.contains(action)) {
            throw arguments.usageError("expected show, verify or diff"
                    + (action.isEmpty()
                            ? ""
                            : ", but found '" + action + "'" + Suggestions.didYouMean(action, actions)));
        }
        if (words.size() != (action.equals("diff") ? 3 : 2)) {
            throw arguments.usageError(
                    "'log " + action + "' takes " + (action.equals("diff") ? "two folders" : "one folder"));
        }
        Setting given = arguments.settings().tree();
        for (String key : given.keys()) {
            if (action.equals("diff") || FILTERS.contains(key) != action.equals("show")) {
                throw given.get(key).error("'log " + action + "' does not take this");
            }
        }
        if (arguments.has(CSV) && !action.equals("show")) {
            throw arguments.usageError("only 'log show' takes " + CSV);
        }
        Path folder = Arguments.toPath(words.get(1));
        if (action.equals("show")) {
            return show(folder, arguments, terminal);
        }
        LogComparison comparison = action.equals("diff")
                ? LogComparison.ofLogs(folder, Arguments.toPath(words.get(2)))
                : verify(folder, arguments, terminal);
        comparison.lines().forEach(terminal.out()::println);
        return comparison.agrees() ? ExitCode.FINISHED : ExitCode.CHECKER_ERRORS;
    }

    private static int show(Path folder, Arguments arguments, Terminal terminal) {
        StringBuilder pending = new StringBuilder();
        int[] lineCount = {0};
        List<String> notes;
        try {
            notes = LogListing.list(folder, arguments.settings().tree(), arguments.has(CSV), line -> {
                pending.append(line).append('\n');
                if (++lineCount[0] % LINES_PER_WRITE != 0) {
                    return true;
                }
                terminal.out().print(pending);
                pending.setLength(0);
                return !terminal.out().checkError();
            });
        } finally {
            terminal.out().print(pending);
        }
        notes.forEach(note -> terminal.err().println("rankwarp: " + note));
        return ExitCode.FINISHED;
    }

    private static LogComparison verify(Path folder, Arguments arguments, Terminal terminal) {
        NewLog.prepareForSignals();
        try (Watch watch = new Watch(terminal, arguments.has("--quiet"));
                PrintStream programOutput =
                        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8)) {
            return LogComparison.withItsRun(folder, arguments.settings(), watch, programOutput);
        }
    }
}
