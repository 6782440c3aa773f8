package org.rankwarp.internal.kernel.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rankwarp.internal.kernel.cluster.Slices;
import org.rankwarp.internal.kernel.cluster.ThreadCluster;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.phold.Phold;

/** Logging, pausing, resuming and spreading a run change nothing that an LP sees. */
class RunContextTest {
    private static final int SEEDS = 12;

    @ParameterizedTest
    @EnumSource
    void aRunThatIsStoppedGoesOnWithAnyEngineAndNumberOfProcesses(Engines first) {
        int cut = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Run whole = new Run(seed, Engines.SEQUENTIAL, 1, null, false);
            Engines second = Engines.values()[seed % Engines.values().length];
            Run before = new Run(seed, first, 1 + seed % 3, null, true);
            Run after = before.finished() ? before : new Run(seed, second, 1 + seed / 3 % 3, before, false);
            String name = "seed " + seed + ", then " + second;
            assertThat(after.histories()).as(name).isEqualTo(whole.histories());
            assertThat(after.statistics.events()).as(name).isEqualTo(whole.statistics.events());
            List<long[]> committed = new ArrayList<>(before.committed);
            if (!before.finished()) {
                cut++;
                assertThat(before.committed).as(name).allMatch(event -> event[EventLayout.TIME] < before.cutPs);
                assertThat(before.pending).as(name).allMatch(event -> event[EventLayout.TIME] >= before.cutPs);
                committed.addAll(after.committed);
            }
            assertThat(sorted(committed))
                    .as(name)
                    .hasSize((int) whole.statistics.events())
                    .isEqualTo(sorted(whole.committed));
        }
        assertThat(cut).isGreaterThan(SEEDS / 2);
    }

    @Test
    void eventsCrossBetweenProcessesInSeveralPieces() {
        // A quarter of 200,000 events a window go from each process to the other, which is more than a piece holds.
        Phold reference = new Phold(400_000, 4, 1, 0, 1, 5);
        long events = Engines.ONE_THREAD.run(reference).events();
        List<Long> digests = ThreadCluster.run(2, cluster -> {
            Phold model = new Phold(400_000, 4, 1, 0, 1, 5);
            Slices slices = new Slices(cluster, new int[] {0, 199_999, 400_000});
            EngineStatistics statistics =
                    Engines.ONE_THREAD.run(model, RunContext.of((_, _) -> true).spreadOver(slices));
            assertThat(statistics.events()).isEqualTo(events);
            return model.digest();
        });
        assertThat(digests.get(0) + digests.get(1)).isEqualTo(reference.digest());
    }

    private static List<String> sorted(Collection<long[]> events) {
        return events.stream().map(Arrays::toString).sorted().toList();
    }

    /** A random model, run by some processes to its end or to the first look. */
    private static final class Run {
        final Queue<long[]> committed = new ConcurrentLinkedQueue<>();
        final Queue<long[]> pending = new ConcurrentLinkedQueue<>();
        final List<RandomModel> models = new ArrayList<>();
        final EngineStatistics statistics;
        volatile long cutPs;

        Run(long seed, Engines engine, int wantedProcesses, Run origin, boolean stops) {
            int lps = new RandomModel(seed).lpCount();
            int processes = engine == Engines.SEQUENTIAL ? 1 : Math.min(wantedProcesses, lps);
            int[] bounds = IntStream.rangeClosed(0, processes)
                    .map(index -> lps * index / processes)
                    .toArray();
            IntStream.range(0, processes).forEach(_ -> models.add(new RandomModel(seed)));
            statistics = ThreadCluster.run(processes, cluster -> {
                        RandomModel model = models.get(cluster.index());
                        // One process's wish is enough to stop all.
                        RunContext context = contextOf(model, origin, stops && cluster.index() == processes - 1);
                        return engine.run(
                                model, processes == 1 ? context : context.spreadOver(new Slices(cluster, bounds)));
                    })
                    .getFirst();
        }

        private RunContext contextOf(RandomModel model, Run origin, boolean stops) {
            int words = model.eventLayout().words();
            RunContext context = RunContext.of((_, _) -> !stops)
                    .committingTo(_ -> (array, at) -> committed.add(Arrays.copyOfRange(array, at, at + words)))
                    .pausingFor(pause -> {
                        cutPs = pause.timePs();
                        List<long[]> seen = new ArrayList<>();
                        pause.pending().accept((array, at) -> seen.add(Arrays.copyOfRange(array, at, at + words)));
                        pending.addAll(pause.stopping() ? seen : List.of());
                    });
            return origin == null
                    ? context
                    : context.from(visitor -> {
                        model.copyStateOf(origin.models);
                        origin.pending.forEach(event -> visitor.visit(event, 0));
                        return origin.statistics.events();
                    });
        }

        boolean finished() {
            return statistics.finished();
        }

        long[] histories() {
            return IntStream.rangeClosed(0, models.getFirst().lpCount())
                    .mapToLong(lp -> models.stream()
                            .filter(model -> model.holds(lp))
                            .findFirst()
                            .orElse(models.getLast())
                            .history(lp))
                    .toArray();
        }
    }
}
