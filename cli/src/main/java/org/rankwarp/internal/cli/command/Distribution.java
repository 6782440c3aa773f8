package org.rankwarp.internal.cli.command;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.simulator.cluster.HostMpi;
import org.rankwarp.internal.simulator.cluster.Processes;

/** A command that several processes carry out together: one of them prints, and all end with one exit code. */
public final class Distribution {
    static final String OPTION = "--distributed";

    /** Lets the process that has the word finish, since a launcher may end all when one exits. */
    private static final long DEFERENCE_NS = 2_000_000_000;

    private Distribution() {}

    static void declare(Arguments arguments) {
        arguments.flag("One simulation over all processes that mpirun or srun has started.", OPTION);
    }

    /** Known before the words are parsed, so that a slip in them is reported once too. */
    static boolean isAskedFor(String[] words) {
        for (String word : words) {
            if (word.equals(OPTION) || word.equals(Arguments.END_OF_OPTIONS)) {
                return word.equals(OPTION);
            }
        }
        return false;
    }

    /** With the host's MPI. Returns the exit code. */
    static int execute(String[] words, Terminal terminal) {
        try {
            return execute(words, terminal, Processes.over(HostMpi.join(System.getenv())));
        } catch (HostMpi.Unjoined e) {
            if (e.speaks()) {
                terminal.err().println("rankwarp: " + e.getMessage());
            } else {
                LockSupport.parkNanos(DEFERENCE_NS);
            }
            return ExitCode.BAD_INPUT;
        }
    }

    /** As one of these processes. Returns the exit code. */
    public static int execute(String[] words, Terminal terminal, Processes processes) {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        Terminal own = new Terminal(
                processes.isFirst() ? terminal.out() : nowhere,
                processes.isFirst() ? terminal.err() : nowhere,
                terminal.ownsProcess(),
                terminal.startNanos(),
                processes);
        ByteArrayOutputStream complaint = new ByteArrayOutputStream();
        int code = Commands.execute(words, own, new PrintStream(complaint, true, StandardCharsets.UTF_8));
        String where = processes.isFirst() ? "" : "in process " + processes.index() + ": ";
        return processes.end(
                code,
                complaint.size() == 0
                        ? null
                        : () -> {
                            terminal.err()
                                    .print(complaint
                                            .toString(StandardCharsets.UTF_8)
                                            .replaceFirst("^rankwarp: ", "$0" + where));
                            terminal.err().flush();
                        });
    }
}
