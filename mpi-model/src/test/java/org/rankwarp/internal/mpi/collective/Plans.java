package org.rankwarp.internal.mpi.collective;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.Setting;

/** Makes schedules as a run does, from the settings. */
final class Plans {
    private Plans() {}

    static CollectiveChoices choose(Operation operation, Algorithm algorithm) {
        return CollectiveChoices.read(Setting.of("collectives." + operation.label(), algorithm.label(), "test")
                .get("collectives"));
    }

    static Schedule schedule(Operation operation, Algorithm algorithm, Placement placement, int root, long sizeBytes) {
        return choose(operation, algorithm)
                .plan(CollectiveRequest.of(operation, placement.rankCount(), root, sizeBytes), placement)
                .schedule();
    }

    static Stream<Arguments> everyAlgorithm() {
        return Arrays.stream(Operation.values())
                .flatMap(operation ->
                        operation.algorithms().stream().map(algorithm -> Arguments.of(operation, algorithm)));
    }

    /** A member's steps, as in "s1:8 r1:8 | +8". Empty steps are left out. */
    static String steps(Schedule schedule, int member) {
        return IntStream.range(0, schedule.stepCount(member))
                .mapToObj(index -> String.join(" ", step(schedule, member, index)))
                .filter(step -> !step.isEmpty())
                .collect(Collectors.joining(" | "));
    }

    static List<String> step(Schedule schedule, int member, int index) {
        List<String> words = new ArrayList<>();
        schedule.describeStep(member, index, new ScheduleStep() {
            @Override
            public void send(int peer, long sizeBytes) {
                words.add("s" + peer + ":" + sizeBytes);
            }

            @Override
            public void receive(int peer, long sizeBytes) {
                words.add("r" + peer + ":" + sizeBytes);
            }

            @Override
            public void reduce(long sizeBytes) {
                words.add("+" + sizeBytes);
            }
        });
        return words;
    }
}
