package org.rankwarp.internal.cli;

import org.rankwarp.internal.cli.command.Commands;
import org.rankwarp.internal.cli.command.ExitCode;
import org.rankwarp.internal.cli.terminal.Terminal;

/** The {@code rankwarp} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        long startNanos = System.nanoTime();
        int exitCode = Commands.execute(args, new Terminal(System.out, System.err, true, startNanos));
        // System.exit first sets up the JDK's logging, which a successful run need not wait for.
        if (exitCode != ExitCode.FINISHED) {
            System.exit(exitCode);
        }
    }
}
