package org.rankwarp.internal.cli.command;

import java.util.List;
import org.rankwarp.Status;
import org.rankwarp.internal.cli.terminal.CheckpointSignal;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.terminal.Watch;
import org.rankwarp.internal.cli.text.Summary;
import org.rankwarp.internal.cli.text.ToolTexts;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.LogChoice;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** {@code rankwarp run}. */
final class RunCommand implements Command {
    @Override
    public void declare(Arguments arguments) {
        RunOptions.declare(arguments);
        ReportCommand.declareOption(arguments);
        arguments.examples(
                "  rankwarp run configs/examples/aurora-halo.yaml",
                "  rankwarp run --workload allreduce --ranks 2^20 --set workload.size=8B",
                "  rankwarp run --machine frontier --workload alltoall -n 1024 --set routing=minimal",
                "  rankwarp run --java configs/examples/Pi.java -n 64 -- 1000000",
                "  rankwarp run -n 64 --machine frontier -- ./app input.txt",
                "  rankwarp run --goal schedule.goal --loggops L=1000,G=0.04 --json - --per-rank");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        Output output = new Output(arguments, terminal);
        RunSettings settings = RunOptions.settings(arguments);
        // Before the inputs are read, which may take minutes: a signal without a handler ends the process.
        Circumstances around = settings.tree().get(LogChoice.LOG).isPresent()
                ? terminal.processes().circumstances(CheckpointSignal.listen(terminal))
                : null;
        PreparedRun prepared = terminal.processes().prepare(settings);
        return simulate(around == null ? prepared : prepared.logging(around), arguments, output, terminal);
    }

    /** Runs, tells the user how that went, and returns the exit code. */
    static int simulate(PreparedRun prepared, Arguments arguments, Output output, Terminal terminal) {
        boolean perRank = arguments.has(RunOptions.PER_RANK);
        if (perRank && !output.wantsDocument()) {
            RunOptions.warn(List.of("--per-rank has no effect without --json"), terminal);
        }
        boolean isProgram = prepared.description().isProgram();
        try (Watch watch = new Watch(terminal, output.isQuiet(), isProgram)) {
            PreparedRun chosen = output.wantsReport() ? prepared.inDetail() : prepared;
            RunReport report = chosen.run(watch, perRank, terminal.startNanos(), output.ofProgram(), terminal.err());
            watch.endProgress();
            if (!output.isQuiet() && isProgram) {
                terminal.err().print(Summary.of(report));
            } else if (!output.isQuiet()) {
                output.summary(Summary.of(report));
            }
            RunOptions.warn(report.warnings(), terminal);
            ToolTexts.findings(report.tools()).forEach(text -> terminal.err().println("rankwarp: " + text));
            if (report.status() == Status.DEADLOCK) {
                terminal.err().println("rankwarp: " + Summary.deadlock(report));
            } else if (report.status() == Status.INTERRUPTED) {
                terminal.err().println("rankwarp: interrupted; the figures are those reached so far");
            }
            report.abortReason().ifPresent(reason -> terminal.err().println("rankwarp: " + reason));
            output.document(out -> report.writeJson(out, perRank));
            return ExitCode.of(report.status(), report.hasCheckerErrors());
        }
    }
}
