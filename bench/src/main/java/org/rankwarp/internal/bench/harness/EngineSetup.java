package org.rankwarp.internal.bench.harness;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankwarp.ProgressListener;
import org.rankwarp.Status;
import org.rankwarp.internal.kernel.cluster.Cluster;
import org.rankwarp.internal.simulator.result.RunCost;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.PholdRun;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** An engine and its threads, as in {@code optimistic-2}. {@code distributed-2} is two conservative processes. */
public record EngineSetup(String engine, int threads, int processes) {
    public static EngineSetup named(String name) {
        String[] parts = name.split("-", -1);
        int count = parts.length == 1 ? 1 : Integer.parseInt(parts[1]);
        return parts[0].equals("distributed")
                ? new EngineSetup("conservative", 1, count)
                : new EngineSetup(parts[0], count, 1);
    }

    /** Settings from words such as {@code ranks=8}, which are split at blanks. */
    public static RunSettings settings(String assignments) {
        RunSettings settings = RunSettings.empty();
        for (String assignment : assignments.split(" ", -1)) {
            String[] keyAndValue = assignment.split("=", 2);
            settings = settings.with(keyAndValue[0], keyAndValue[1], "benchmark");
        }
        return settings;
    }

    public RunCost runPhold(RunSettings phold, ProgressListener listener) {
        RunSettings settings = appliedTo(phold);
        return onEachProcess(cluster ->
                PholdRun.run(settings, cluster, listener, System.nanoTime()).cost());
    }

    public RunCost runMpi(RunSettings run, ProgressListener listener) {
        RunSettings settings = appliedTo(run);
        return onEachProcess(cluster -> {
            RunReport report = PreparedRun.of(settings, cluster).run(listener, false, System.nanoTime());
            if (report.status() != Status.FINISHED) {
                throw new IllegalStateException("the run did not finish: " + report.status());
            }
            return report.cost();
        });
    }

    private RunSettings appliedTo(RunSettings settings) {
        return settings.overriddenBy(settings("engine.name=" + engine + " threads=" + threads));
    }

    private RunCost onEachProcess(Function<@Nullable Cluster, RunCost> work) {
        return processes == 1 ? work.apply(null) : ThreadProcesses.run(processes, work);
    }
}
