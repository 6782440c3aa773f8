package org.rankwarp.internal.mpi.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankwarp.internal.input.InputException;

/** On counts near 2^31, where a schedule cannot be run, sampled messages must still have their other half. */
class HugeScheduleTest {
    private static final int FEW_STEPS = 6_000;

    static Stream<Arguments> everyAlgorithm() {
        // These two have steps with a message for every member.
        return Plans.everyAlgorithm()
                .filter(arguments ->
                        arguments.get()[1] != Algorithm.LINEAR && arguments.get()[1] != Algorithm.SIMGRID);
    }

    @ParameterizedTest
    @MethodSource("everyAlgorithm")
    void messagesHaveTheirOtherHalf(Operation operation, Algorithm algorithm) {
        boolean twoStepsPerMember = (algorithm == Algorithm.RING || algorithm == Algorithm.PAIRWISE)
                && operation.label().contains("reduce");
        int largest = twoStepsPerMember || algorithm == Algorithm.SCATTER_RING ? 700_000_001 : Integer.MAX_VALUE;
        for (int count : new int[] {largest, largest / 2 + 1, largest / 2 + 2}) {
            int root = operation.hasRoot() ? count - 2 : 0;
            Schedule schedule = Plans.schedule(operation, algorithm, Layouts.block(count, 3 << 20), root, 24);
            assertThat(schedule.messageCount()).isGreaterThanOrEqualTo(count - 1);
            for (int member : new int[] {0, 1, count / 2, count - 2, count - 1}) {
                int steps = schedule.stepCount(member);
                assertThat(steps).isPositive();
                for (int index : new int[] {0, steps / 2, Math.max(0, steps - 2), steps - 1}) {
                    for (String word : Plans.step(schedule, member, index)) {
                        checkMessage(schedule, count, member, index, word);
                    }
                }
            }
        }
    }

    private static void checkMessage(Schedule schedule, int count, int member, int index, String word) {
        if (word.startsWith("+")) {
            return;
        }
        String[] parts = word.substring(1).split(":", -1);
        int peer = Integer.parseInt(parts[0]);
        assertThat(peer).isBetween(0, count - 1).isNotEqualTo(member);
        assertThat(Long.parseLong(parts[1])).isBetween(0L, schedule.largestMessageBytes());
        String otherHalf = (word.startsWith("s") ? "r" : "s") + member + ":" + parts[1];
        // Long schedules run in lockstep but for a logarithmic part, so the other half is at a nearby index.
        int steps = schedule.stepCount(peer);
        int centre = Math.min(index, steps - 1);
        IntStream nearby =
                IntStream.range(0, FEW_STEPS).map(turn -> centre + (turn % 2 == 0 ? turn / 2 : -turn / 2 - 1));
        assertThat(nearby.filter(at -> at >= 0 && at < steps)
                        .anyMatch(at -> Plans.step(schedule, peer, at).contains(otherHalf)))
                .as("%s of member %d of %d in step %d", word, member, count, index)
                .isTrue();
    }

    @Test
    void countsTheMessagesOfAMillionRanks() {
        Schedule schedule =
                Plans.schedule(Operation.ALLREDUCE, Algorithm.RECURSIVE_DOUBLING, Layouts.block(1 << 20, 1), 0, 8);
        assertThat(schedule.messageCount()).isEqualTo(20_971_520);
    }

    @Test
    void refusesMoreStepsThanAnIntCounts() {
        assertThatThrownBy(() -> Plans.schedule(Operation.ALLREDUCE, Algorithm.RING, Layouts.block(1 << 30, 1), 0, 8))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("collectives.allreduce", "2^31 steps");
    }
}
