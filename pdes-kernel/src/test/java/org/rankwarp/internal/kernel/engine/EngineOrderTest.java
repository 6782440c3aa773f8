package org.rankwarp.internal.kernel.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

class EngineOrderTest {
    @Test
    void everyEngineHandlesRandomModelsAsOnePriorityQueueDoes() {
        int seeds = 120;
        int crossedRuns = 0;
        int rolledBackRuns = 0;
        int skippingRuns = 0;
        for (int seed = 0; seed < seeds; seed++) {
            RandomModel reference = new RandomModel(seed);
            long events = new NaiveEngine().run(reference, (_, _) -> true).events();
            for (Engines engine : Engines.values()) {
                RandomModel model = new RandomModel(seed);
                EngineStatistics statistics = engine.run(model);

                assertThat(model.histories()).as("seed %d on %s", seed, engine).isEqualTo(reference.histories());
                assertThat(statistics.events())
                        .as("seed %d on %s", seed, engine)
                        .isEqualTo(events);
                assertThat(statistics.finished()).isTrue();
                assertThat(statistics.parallelWindows() > 0).isEqualTo(engine.isParallel());
                crossedRuns += statistics.crossThreadEvents() > 0 ? 1 : 0;
                skippingRuns += engine == Engines.ONE_THREAD && model.skips() > 0 ? 1 : 0;
                rolledBackRuns += engine == Engines.OPTIMISTIC_TWO_THREADS && statistics.rolledBack() > 0 ? 1 : 0;
            }
        }
        assertThat(crossedRuns).as("runs in which events crossed threads").isBetween(4 * seeds - 10, 4 * seeds);
        assertThat(rolledBackRuns).as("runs with rollbacks").isGreaterThan(seeds / 2);
        assertThat(skippingRuns).as("runs that skipped to events").isGreaterThan(seeds / 2);
    }

    @Test
    void windowsMayAlternateBetweenOneThreadAndSeveral() {
        try (WorkerTeam team = new WorkerTeam(3)) {
            long windows = 0;
            long parallelWindows = 0;
            for (int seed = 1000; seed < 1040; seed++) {
                RandomModel reference = new RandomModel(seed);
                new NaiveEngine().run(reference, (_, _) -> true);
                RandomModel model = new RandomModel(seed);
                EngineStatistics statistics = new ConservativeEngine(team, 10).run(model, (_, _) -> true);

                assertThat(model.histories()).as("seed %d", seed).isEqualTo(reference.histories());
                windows += statistics.windows();
                parallelWindows += statistics.parallelWindows();
            }
            assertThat(parallelWindows).isStrictlyBetween(0L, windows);
        }
    }
}
