package org.rankwarp.internal.kernel.engine;

import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

/** Every way to run a model. With a threshold of 0, even the smallest window is shared among the threads. */
public enum Engines {
    SEQUENTIAL(1),
    ONE_THREAD(1),
    TWO_THREADS(2),
    FIVE_THREADS(5),
    OPTIMISTIC_ONE_THREAD(1),
    OPTIMISTIC_TWO_THREADS(2),
    OPTIMISTIC_FIVE_THREADS(5),
    OPTIMISTIC_REDOING(1);

    private final int threads;

    Engines(int threads) {
        this.threads = threads;
    }

    public boolean isParallel() {
        return threads > 1;
    }

    public boolean isOptimistic() {
        return name().startsWith("OPTIMISTIC");
    }

    public EngineStatistics run(Model model) {
        return run(model, (_, _) -> true);
    }

    EngineStatistics run(Model model, RunObserver observer) {
        return run(model, RunContext.of(observer));
    }

    EngineStatistics run(Model model, RunContext context) {
        try (WorkerTeam team = new WorkerTeam(threads)) {
            if (isOptimistic()) {
                return new OptimisticEngine(team, 0, this == OPTIMISTIC_REDOING).run(model, context);
            }
            return (this == SEQUENTIAL ? new SequentialEngine() : new ConservativeEngine(team, 0)).run(model, context);
        }
    }
}
