package org.rankwarp.internal.simulator.settings;

import java.util.List;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.engine.ConservativeEngine;
import org.rankwarp.internal.kernel.engine.Engine;
import org.rankwarp.internal.kernel.engine.SequentialEngine;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

/**
 * The settings {@code engine} and {@code threads}. They change what a run costs, and never its result.
 *
 * @param threads what the user allows; even a sequential run reads its files on these
 */
public record EngineChoice(String name, int threads, int parallelThreshold) {
    private static final int MAX_THREADS = 1024;
    private static final String SEQUENTIAL = "sequential";
    private static final String CONSERVATIVE = "conservative";

    public static EngineChoice read(Setting run) {
        Setting engine = run.get("engine");
        engine.requireKnownKeys("name", "parallel_threshold");
        String name =
                Choices.among(engine.get("name").orElse(CONSERVATIVE), List.of(SEQUENTIAL, CONSERVATIVE), "optimistic");
        int cores = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
        long threads = run.get("threads").orElse(Integer.toString(cores)).count(1, MAX_THREADS);
        long threshold = engine.get("parallel_threshold")
                .orElse(Integer.toString(ConservativeEngine.DEFAULT_PARALLEL_THRESHOLD))
                .count(0, Integer.MAX_VALUE);
        return new EngineChoice(name, (int) threads, (int) threshold);
    }

    /** For a workload that cannot run in parallel. */
    public EngineChoice sequential() {
        return new EngineChoice(SEQUENTIAL, threads, parallelThreshold);
    }

    /** The threads that simulate. */
    public int simulatingThreads() {
        return name.equals(SEQUENTIAL) ? 1 : threads;
    }

    /** The engine, on a team of {@link #simulatingThreads()}. */
    public Engine newEngine(WorkerTeam team) {
        return name.equals(SEQUENTIAL) ? new SequentialEngine() : new ConservativeEngine(team, parallelThreshold);
    }

    /** Writes these settings down, defaults included. */
    public void recordIn(SettingsRecord record) {
        record.put("engine.name", name);
        record.put("engine.parallel_threshold", parallelThreshold);
        record.put("threads", threads);
    }
}
