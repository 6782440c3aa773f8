package org.rankwarp.internal.bench.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.simulator.result.RunCost;

class SteadyStateTest {
    private static final int EVENTS_PER_STEP = 1000;

    private volatile Object kept;

    @Test
    void anObjectAnEventOnAnotherThreadIsFound() {
        SteadyState.Growth growth = SteadyState.growth(length -> tally(length, 1));
        assertThat(growth.cameInSteps()).isFalse();
        // An array of six longs, with its header.
        assertThat(growth.figure()).isBetween(56.0, 73.0);
    }

    @Test
    void aCostOfEndingIsNoCostPerEvent() {
        assertThat(SteadyState.growth(length -> tally(length, 0)).isSteady()).isTrue();
    }

    @Test
    void aPoolThatGrowsOnceIsNone() {
        assertThat(SteadyState.growth(length -> new Tally(length > 200 ? 1 << 20 : 0, 1000L * length, 0))
                        .isSteady())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1, true", "8, false"})
    void oneLargeArrayIsAStepAndOneInEveryIntervalIsNot(int arrays, boolean isStep) {
        SteadyState.Growth growth = SteadyState.growth(length -> Tally.of(listener -> {
            for (int report = 0; report <= 8; report++) {
                listener.proceed(0, 0, (long) report * length * EVENTS_PER_STEP);
                kept = report < arrays ? new long[length * EVENTS_PER_STEP] : null;
            }
            return new RunCost("", 1, 1, 8L * length * EVENTS_PER_STEP, 0, 0, 0, null, 0, 0, 0);
        }));
        assertThat(growth.cameInSteps()).isEqualTo(isStep);
        // Either way the arrays grow with the run: 8 B each for every eight events.
        assertThat(growth.figure()).isBetween(0.9 * arrays, 1.1 * arrays);
        assertThat(growth.fades()).isFalse();
    }

    @Test
    void stepsThatGrowMoreSlowlyThanTheRunFadeAndKeepTheirFigure() {
        // The lengths are 100, 400, 1600 and 6400, and each adds 1.2 MB.
        SteadyState.Growth growth = SteadyState.growth(
                length -> new Tally(600_000L * (32 - Integer.numberOfLeadingZeros(length)), 1000L * length, 0));
        assertThat(growth.fades()).isTrue();
        assertThat(growth.figure()).isEqualTo(1.2e6 / 4.8e6);
    }

    @Test
    void theSiteIsNamed() {
        assertThat(Sites.largestGrowth(listener -> litter(listener, 1), listener -> litter(listener, 1 << 22)))
                .startsWith("[D in SteadyStateTest.lambda$litter");
    }

    private void litter(ProgressListener listener, int doubles) {
        new Subject("phold", "", "sequential").run(8, (fraction, nowPs, events) -> {
            listener.proceed(fraction, nowPs, events);
            kept = new double[doubles];
            return true;
        });
    }

    private Tally tally(int length, int objectsPerEvent) {
        long events = (long) length * EVENTS_PER_STEP;
        return Tally.of(listener -> {
            listener.proceed(0, 0, 0);
            try (WorkerTeam team = new WorkerTeam(2)) {
                team.onEachWorker(2, worker -> {
                    for (long left = worker * events * objectsPerEvent; left > 0; left--) {
                        kept = new long[6];
                    }
                });
            }
            kept = new byte[1 << 20];
            return new RunCost("", 2, 1, events, 0, 0, 0, null, 0, 0, 0);
        });
    }
}
