package org.rankwarp.internal.hardware.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.internal.kernel.time.Time;

class TimeQueueTest {
    private static final int ITEMS = 4000;

    /** With many different times, the queue forgets runs and has several of one time. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5, 700, 1_000_000})
    void agreesWithAStablySortedList(int differentTimes) {
        Random random = new Random(differentTimes);
        TimeQueue queue = new TimeQueue();
        List<Integer> expected = new ArrayList<>();
        long[] timesPs = new long[ITEMS];
        for (int step = 0; step < 3 * ITEMS; step++) {
            Integer item = step % 5 == 0 && !expected.isEmpty() ? expected.getFirst() : random.nextInt(ITEMS);
            if (expected.remove(item)) {
                assertThat(queue.timePs(item)).isEqualTo(timesPs[item]);
                queue.remove(item);
            } else {
                timesPs[item] = random.nextInt(differentTimes);
                queue.add(timesPs[item], item);
                int place = 0;
                while (place < expected.size() && timesPs[expected.get(place)] <= timesPs[item]) {
                    place++;
                }
                expected.add(place, item);
            }
            if (step % 1000 == 0) {
                assertThat(queue.inOrder())
                        .isEqualTo(expected.stream().mapToInt(i -> i).toArray());
            }
        }
        for (int item : expected) {
            assertThat(queue.earliestPs()).isEqualTo(timesPs[item]);
            assertThat(queue.first()).isEqualTo(item);
            queue.remove(item);
        }
        assertThat(queue.earliestPs()).isEqualTo(Time.NEVER);
    }
}
