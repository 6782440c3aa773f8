package org.rankwarp.internal.cli.command;

import java.nio.file.Path;
import java.util.Optional;
import org.rankwarp.internal.cli.terminal.CheckpointSignal;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.Resumption;
import org.rankwarp.internal.simulator.settings.InputFiles;

/** {@code rankwarp resume}. */
final class ResumeCommand implements Command {
    private static final String AFRESH = "--from-start";

    @Override
    public void declare(Arguments arguments) {
        arguments.operand("DIR", "The folder that was given to --log.");
        RunOptions.declareMeans(arguments);
        Distribution.declare(arguments);
        arguments.flag("Give up the log's events and checkpoints, as when they are damaged, and run again.", AFRESH);
        arguments.flag("Add each rank's end time to the result document.", RunOptions.PER_RANK);
        Output.declare(arguments);
        ReportCommand.declareOption(arguments);
        arguments.examples("  rankwarp resume run-log", "  rankwarp resume run-log --threads 16 --json result.json");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        Output output = new Output(arguments, terminal);
        Path folder = Arguments.toPath(
                arguments.operand().orElseThrow(() -> arguments.usageError("expected the folder of a log")));
        Circumstances around = terminal.processes().circumstances(CheckpointSignal.listen(terminal));
        terminal.processes()
                .requireSame("the log that it resumes", InputFiles.absolute(folder) + arguments.has(AFRESH));
        try (Resumption resumption = Resumption.of(folder, arguments.settings(), around, arguments.has(AFRESH))) {
            Optional<Resumption.Ended> ended = resumption.ended();
            if (ended.isPresent()) {
                terminal.err()
                        .println("rankwarp: this run has come to its end already, with the digest "
                                + ended.get().digest() + "; its result is the one that it gave then");
                output.document(out -> out.write(ended.get().document()));
                return ExitCode.of(ended.get().status(), ended.get().checkerErrors());
            }
            for (String note : resumption.notes()) {
                terminal.err().println("rankwarp: " + note);
            }
            return resumption.goOn(run -> RunCommand.simulate(run, arguments, output, terminal));
        }
    }
}
