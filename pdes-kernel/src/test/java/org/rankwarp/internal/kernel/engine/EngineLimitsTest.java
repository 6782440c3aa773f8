package org.rankwarp.internal.kernel.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rankwarp.internal.kernel.model.CausalityException;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.time.LimitException;
import org.rankwarp.internal.kernel.time.Time;

class EngineLimitsTest {
    static final int LPS = 64;
    static final long LOOKAHEAD_PS = 100;
    private static final long FIRST_PS = 1000;

    @ParameterizedTest
    @EnumSource
    void aSendInsideTheLookaheadStopsTheRun(Engines engine) {
        Model model = new Scripted(FIRST_PS, (event, scheduler) -> {
            if (event.lp() == 63) {
                scheduler.schedule(62, FIRST_PS + LOOKAHEAD_PS - 1, 0);
            }
        });
        assertThatThrownBy(() -> engine.run(model))
                .isInstanceOf(CausalityException.class)
                .hasMessageContainingAll("LP 63 at 1000 ps", "LP 62 at 1099 ps", "at least 100 ps");
    }

    @ParameterizedTest
    @EnumSource
    void theGlobalStepIsALookaheadAwayToo(Engines engine) {
        Model model = new Scripted(FIRST_PS, (_, scheduler) -> scheduler.schedule(Scheduler.GLOBAL, FIRST_PS, 0));
        assertThatThrownBy(() -> engine.run(model)).isInstanceOf(CausalityException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aSendIntoThePastStopsTheRun(Engines engine) {
        // The last two are what sums that overflowed look like.
        for (long timePs : new long[] {FIRST_PS - 1, -1, Long.MIN_VALUE + 5}) {
            Model model = new Scripted(FIRST_PS, (event, scheduler) -> {
                if (event.timePs() == FIRST_PS) {
                    scheduler.schedule(event.lp(), timePs, 0);
                }
            });
            assertThatThrownBy(() -> engine.run(model)).as("%d ps", timePs).isInstanceOf(CausalityException.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLastPicosecondIsReachedAndTheNextIsAnError(Engines engine) {
        assertThat(engine.run(new Scripted(Time.NEVER - 1, (_, _) -> {})).events())
                .isEqualTo(LPS);
        assertThatThrownBy(() -> engine.run(new Scripted(Time.NEVER - 450, EngineLimitsTest::passOn)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("2^63 ps");
    }

    @ParameterizedTest
    @EnumSource
    void theObserverStopsAnEndlessRun(Engines engine) {
        long[] seen = new long[2];
        EngineStatistics statistics = engine.run(new Scripted(FIRST_PS, EngineLimitsTest::passOn), (timePs, events) -> {
            seen[0] = timePs;
            seen[1] = events;
            return false;
        });
        assertThat(statistics.finished()).isFalse();
        assertThat(statistics.events()).isPositive().isEqualTo(seen[1]);
        assertThat(seen[0]).isEqualTo(FIRST_PS + (seen[1] - 1) / LPS * LOOKAHEAD_PS);
    }

    @Test
    void smallWindowsStayOnTheCallingThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Model model = new Scripted(FIRST_PS, (event, scheduler) -> {
            threads.add(Thread.currentThread());
            if (event.timePs() < FIRST_PS + 49 * LOOKAHEAD_PS) {
                passOn(event, scheduler);
            }
        });
        try (WorkerTeam team = new WorkerTeam(5)) {
            EngineStatistics statistics = new ConservativeEngine(team, ConservativeEngine.DEFAULT_PARALLEL_THRESHOLD)
                    .run(model, (_, _) -> true);
            assertThat(statistics.events()).isEqualTo(50 * LPS);
            assertThat(statistics.parallelWindows()).isZero();
            assertThat(statistics.crossThreadEvents()).isZero();
        }
        assertThat(threads).containsExactly(Thread.currentThread());
    }

    @Test
    void anExceptionOnAWorkerReachesTheCallerAndTheTeamSurvives() {
        Thread caller = Thread.currentThread();
        Model failing = new Scripted(FIRST_PS, (_, _) -> {
            if (!Thread.currentThread().equals(caller)) {
                throw new ArithmeticException("on a worker");
            }
        });
        try (WorkerTeam team = new WorkerTeam(5)) {
            Engine engine = new ConservativeEngine(team, 0);
            assertThatThrownBy(() -> engine.run(failing, (_, _) -> true))
                    .isInstanceOf(ArithmeticException.class)
                    .hasMessage("on a worker");
            assertThat(engine.run(new Scripted(FIRST_PS, (_, _) -> {}), (_, _) -> true)
                            .events())
                    .isEqualTo(LPS);
        }
    }

    private static void passOn(Event event, Scheduler scheduler) {
        scheduler
                .schedule((event.lp() + 1) % LPS, Time.plus(event.timePs(), LOOKAHEAD_PS), 0)
                .set(EventLayout.FIRST_KEY, 0);
    }

    /** Each LP starts with one event at the given time. */
    record Scripted(long firstPs, BiConsumer<Event, Scheduler> handler) implements Model, LpBlock {
        @Override
        public int lpCount() {
            return LPS;
        }

        @Override
        public long lookaheadPs() {
            return LOOKAHEAD_PS;
        }

        @Override
        public EventLayout eventLayout() {
            return new EventLayout(4, 1);
        }

        @Override
        public long bytesPerLp() {
            return 32;
        }

        @Override
        public void prepare(Partition partition) {}

        @Override
        public LpBlock createBlock(int block) {
            return this;
        }

        @Override
        public void start(int lp, Scheduler scheduler) {
            scheduler.schedule(lp, firstPs, 0).set(EventLayout.FIRST_KEY, 0);
        }

        @Override
        public boolean handle(Event event, Scheduler scheduler) {
            handler.accept(event, scheduler);
            return true;
        }
    }
}
