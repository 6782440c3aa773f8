package org.rankwarp.internal.kernel.phold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.kernel.engine.EngineStatistics;
import org.rankwarp.internal.kernel.engine.Engines;

class PholdTest {
    @ParameterizedTest
    @CsvSource({
        "1, 500, 1, 1, 0.25",
        "1000, 60, 1, 1, 0.25",
        "20000, 12, 1, 1, 1",
        "300, 8, 0.01, 1, 0.5",
        "500, 40, 1, 0, 0.9"
    })
    void allEnginesAgree(int lps, double end, double lookahead, double mean, double remote) {
        Phold reference = new Phold(lps, end, lookahead, mean, remote, 7);
        long events = Engines.SEQUENTIAL.run(reference).events();
        for (Engines engine : Engines.values()) {
            Phold model = new Phold(lps, end, lookahead, mean, remote, 7);
            EngineStatistics statistics = engine.run(model);
            assertThat(model.digest()).as("%s", engine).isEqualTo(reference.digest());
            assertThat(statistics.events()).isEqualTo(events);
            assertThat(statistics.crossThreadEvents() > 0).isEqualTo(engine.isParallel() && lps > 1);
        }
    }

    @Test
    void withoutRandomDelayEachChainHasOneEventPerLookahead() {
        // At 2, 4, ..., 98; the end itself is left out.
        assertThat(Engines.TWO_THREADS.run(new Phold(123, 100, 2, 0, 0.5, 1)).events())
                .isEqualTo(123 * 49);
    }

    @Test
    void theEventCountFollowsRenewalTheory() {
        // Steps of mean m = 2 and variance v = 1 give t / m + (v - m^2) / (2 m^2) events, with variance t v / m^3.
        int lps = 10_000;
        double expected = lps * (100.0 / 2 - 3.0 / 8);
        double deviation = Math.sqrt(lps * 100.0 / 8);
        assertThat((double) Engines.TWO_THREADS
                        .run(new Phold(lps, 100, 1, 1, 0.25, 1))
                        .events())
                .isCloseTo(expected, within(4 * deviation));
    }

    @Test
    void theDigestFollowsTheSeedAndTheTargets() {
        assertThat(List.of(digest(0.25, 1), digest(0.25, 2), digest(0.26, 1))).doesNotHaveDuplicates();
    }

    private static long digest(double remote, long seed) {
        Phold model = new Phold(100, 50, 1, 1, remote, seed);
        Engines.SEQUENTIAL.run(model);
        return model.digest();
    }
}
