package org.rankwarp.internal.cli.command;

import java.util.Optional;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.text.Listings;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.Setting;

/** {@code rankwarp machines}. */
final class MachinesCommand implements Command {
    @Override
    public void declare(Arguments arguments) {
        arguments.operand("NAME", "A preset, a machine file or a SimGrid platform to describe in full.");
        arguments.examples("  rankwarp machines", "  rankwarp machines frontier");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        Optional<String> name = arguments.operand();
        if (name.isPresent()) {
            LoadedMachine machine = load(name.get());
            RunOptions.warn(machine.notes(), terminal);
            terminal.out().print(Listings.machine(machine));
        } else {
            terminal.out()
                    .print(Listings.machines(MachineFiles.presetNames().stream()
                            .map(MachinesCommand::load)
                            .toList()));
        }
        return ExitCode.FINISHED;
    }

    private static LoadedMachine load(String nameOrPath) {
        return MachineFiles.load(Setting.ofText("machine", nameOrPath, "").get("machine"), Setting.empty());
    }
}
