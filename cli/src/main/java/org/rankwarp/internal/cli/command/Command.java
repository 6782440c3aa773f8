package org.rankwarp.internal.cli.command;

import org.rankwarp.internal.cli.terminal.Terminal;

/** One of rankwarp's commands. */
interface Command {
    /** Adds the command's options and examples. */
    void declare(Arguments arguments);

    /** Does the work once the arguments are parsed, and returns the exit code. */
    int execute(Arguments arguments, Terminal terminal);
}
