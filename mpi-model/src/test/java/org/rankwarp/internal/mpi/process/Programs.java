package org.rankwarp.internal.mpi.process;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.rankwarp.internal.hardware.network.LogGopsNetwork;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.engine.ConservativeEngine;
import org.rankwarp.internal.kernel.engine.Engine;
import org.rankwarp.internal.kernel.engine.SequentialEngine;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.program.ProcessProgram;
import org.rankwarp.internal.mpi.runtime.MpiModel;

/** Runs a lambda on every rank of a flat LogGOPS machine with the default parameters. */
public final class Programs {
    public record Run(MpiOutcome outcome, List<String> lines) {}

    private record Code(int rankCount, int initialRankCount, Runnable launch) implements ProcessProgram {}

    private Programs() {}

    /** No threads means the sequential engine. */
    public static Run run(int ranks, int dormant, int threads, Runnable program) {
        Placement placement = Placements.read(Setting.empty().get("placement"), ranks + dormant, 1, null, 1)
                .placement();
        return run(placement, ranks, threads, program);
    }

    /** The placement's ranks after the first {@code ranks} are dormant. */
    public static Run run(Placement placement, int ranks, int threads, Runnable program) {
        MpiModel model = MpiModel.underLogGops(
                new Code(placement.rankCount(), ranks, program),
                placement,
                LogGopsNetwork.flat(Setting.empty().get("loggops")));
        try (WorkerTeam team = new WorkerTeam(Math.max(1, threads))) {
            Engine engine = threads == 0 ? new SequentialEngine() : new ConservativeEngine(team, 0);
            engine.run(model, (_, _) -> true);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
        model.flushOutputBefore(Time.NEVER, out, out);
        return new Run(
                model.outcome(), bytes.toString(StandardCharsets.UTF_8).lines().toList());
    }
}
