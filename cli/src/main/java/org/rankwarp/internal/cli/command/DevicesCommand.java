package org.rankwarp.internal.cli.command;

import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.text.Listings;

/** {@code rankwarp devices}. */
final class DevicesCommand implements Command {
    @Override
    public void declare(Arguments arguments) {
        arguments.examples("  rankwarp devices");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        terminal.out().print(Listings.devices());
        return ExitCode.FINISHED;
    }
}
