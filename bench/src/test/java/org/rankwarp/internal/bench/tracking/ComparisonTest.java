package org.rankwarp.internal.bench.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final int PAIRS = 8;
    private static final int CASES = 40;
    private static final double LEAST = 0.03;

    private final Random random = new Random(1);
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private double machineFactor = 1;

    @Test
    void theTestIsStudentsOnLogarithms() {
        // Logarithms of 1 and 3 give t = 2 on one degree of freedom, which is Cauchy's distribution.
        Change change = Change.between(new double[] {5, 7}, new double[] {5 * Math.E, 7 * Math.exp(3)});
        assertThat(change.ratio()).isCloseTo(Math.exp(2), within(1e-9));
        assertThat(change.chance()).isCloseTo(1 - 2 * Math.atan(2) / Math.PI, within(1e-9));
    }

    @Test
    void holmStopsAtTheFirstThatFails() {
        // The bounds are 0.0125, 0.0167, 0.025 and 0.05.
        List<Change> changes = Stream.of(0.04, 0.016, 0.03, 0.012)
                .map(chance -> new Change(2, chance))
                .toList();
        assertThat(Change.beyondNoise(changes, LEAST)).containsExactly(false, true, false, true);
    }

    @Test
    void commitsTakeTurns() throws IOException {
        StringBuilder order = new StringBuilder();
        Duel.run(
                () -> Scores.of(order.append('A').length(), 0),
                () -> Scores.of(order.append('B').length(), 0),
                4);
        assertThat(order).hasToString("ABBAABBA");
    }

    @Test
    void noiseAloneSeldomFlagsAnyOfManyCases() throws IOException {
        int trials = 200;
        int alarms = 0;
        for (int trial = 0; trial < trials; trial++) {
            List<Duel> duels = new ArrayList<>();
            for (int each = 0; each < CASES; each++) {
                duels.add(duel(1, 0.2, 1));
            }
            alarms += judge(duels).matches("(?s).*(SLOWER|faster).*") ? 1 : 0;
        }
        // Without the correction, 1 - 0.95^40 = 87% of the trials would have one.
        assertThat(alarms).isLessThan((int) (1.5 * Change.FALSE_ALARM * trials));
    }

    @Test
    void realChangesStandOutOnAMachineThatSlowsDown() throws IOException {
        List<Duel> duels = new ArrayList<>(List.of(duel(1.2, 0.02, 1.02), duel(0.8, 0.02, 1.02)));
        while (duels.size() < CASES) {
            duels.add(duel(1, 0.02, 1.02));
        }
        List<String> rows = judge(duels).lines().skip(2).toList();
        assertThat(rows.get(0)).endsWith("| SLOWER |");
        assertThat(rows.get(1)).endsWith("| faster |");
        assertThat(rows.subList(2, CASES)).allMatch(row -> row.endsWith("|  |"));
        assertThat(Duel.judge(duels, LEAST, new PrintStream(printed))).isFalse();
        assertThat(Duel.judge(duels.subList(1, CASES), LEAST, new PrintStream(printed)))
                .isTrue();
    }

    @Test
    void aSureChangeBelowTheLeastEffectIsNotFlagged() throws IOException {
        assertThat(judge(List.of(duel(1.02, 0.0001, 1)))).contains("+2.0%").doesNotContain("SLOWER");
        assertThat(judge(List.of(duel(1.04, 0.0001, 1)))).contains("SLOWER");
    }

    @ParameterizedTest
    @CsvSource({"0, 16, ALLOCATES MORE", "32, 16, allocates less", "0.001, 0.002, ''", "0, 0, ''"})
    void allocationIsJudgedToo(double before, double after, String verdict) throws IOException {
        Duel duel = Duel.run(() -> Scores.of(10, before), () -> Scores.of(10, after), PAIRS);
        assertThat(judge(List.of(duel)).strip()).endsWith("| " + verdict + " |");
    }

    private Duel duel(double ratio, double noise, double driftPerFork) throws IOException {
        machineFactor = 1;
        return Duel.run(() -> fork(100, noise, driftPerFork), () -> fork(100 * ratio, noise, driftPerFork), PAIRS);
    }

    private Score fork(double ns, double noise, double drift) {
        machineFactor *= drift;
        return Scores.of(ns * machineFactor * Math.exp(noise * random.nextGaussian()), 0);
    }

    private String judge(List<Duel> duels) {
        printed.reset();
        Duel.judge(duels, LEAST, new PrintStream(printed, true, StandardCharsets.UTF_8));
        return printed.toString(StandardCharsets.UTF_8);
    }
}
