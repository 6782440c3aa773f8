package org.rankwarp;

import java.util.function.Supplier;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.run.PreparedRun;

/**
 * A run whose input has been read and checked. Immutable: it can be run any number of times, and any number of
 * simulations can run side by side in one JVM.
 *
 * <pre>{@code
 * Settings settings = Settings.empty().with("machine", "frontier").with("ranks", 4096).with("workload", "halo3d");
 * Result result = Simulation.of(settings).run();
 * }</pre>
 */
public final class Simulation {
    private final PreparedRun prepared;

    private Simulation(PreparedRun prepared) {
        this.prepared = prepared;
    }

    /**
     * Reads every file that the settings name, and checks all that can be checked before a run.
     *
     * @throws BadInputException if anything is wrong
     */
    public static Simulation of(Settings settings) {
        return new Simulation(reportingBadInput(() -> PreparedRun.of(settings.layers())));
    }

    /** What the run will take, without running it. */
    public Estimate estimate() {
        return reportingBadInput(prepared::estimate);
    }

    /**
     * Simulates on this thread and on as many more as {@code threads} allows. A deadlock is a result, not an exception.
     * Interrupting this thread stops the run.
     *
     * @throws BadInputException if the run does not fit in memory or outgrows a limit
     */
    public Result run() {
        return run((_, _, _) -> true);
    }

    /** Like {@link #run()}, and reports progress. */
    public Result run(ProgressListener listener) {
        return reportingBadInput(() -> prepared.run(listener, true, System.nanoTime()));
    }

    private static <T> T reportingBadInput(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw new BadInputException(e);
        }
    }
}
