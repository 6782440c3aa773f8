package org.rankwarp.internal.mpi.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;

class MatchQueueTest {
    private static final int ENTRY_WORDS = Entry.HEAD_WORDS + 1;

    private record Envelope(int context, int source, int tag) {
        boolean matches(Envelope other) {
            return context == other.context && agree(source, other.source) && agree(tag, other.tag);
        }

        private static boolean agree(int a, int b) {
            return a == b || a == Entry.ANY || b == Entry.ANY;
        }
    }

    private record Queued(int entry, long serial, Envelope envelope) {}

    /**
     * Four queues share two words and a pool, and swell and drain in turn, so that they are indexed and listed again.
     */
    @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
    void takesTheOldestMatchAsAPlainListDoes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StateStore state = new StateStore(2);
        StatePool pool = new StatePool();
        MatchQueue[] halves = {new MatchQueue(state, pool, false), new MatchQueue(state, pool, true)};
        List<List<Queued>> lists =
                Stream.<List<Queued>>generate(ArrayList::new).limit(4).toList();
        int spread = 2 << random.nextInt(7);
        int wildPercent = random.nextInt(4) * random.nextInt(12);
        for (int step = 0; step < 8000; step++) {
            int which = random.nextInt(4);
            MatchQueue queue = halves[which % 2];
            List<Queued> list = lists.get(which);
            Envelope envelope = draw(random, spread, wildPercent);
            if (random.nextInt(10) < (step / 2000 % 2 == 0 ? 7 : 1)) {
                int entry = queue.append(which / 2, ENTRY_WORDS, envelope.context(), envelope.source(), envelope.tag());
                pool.set(entry + Entry.HEAD_WORDS, step);
                list.add(new Queued(entry, step, envelope));
            } else {
                boolean aimed = !list.isEmpty() && random.nextInt(3) > 0;
                takeFromBoth(
                        queue,
                        which / 2,
                        pool,
                        list,
                        aimed ? list.get(random.nextInt(list.size())).envelope() : envelope);
            }
            if (step % 100 == 0) {
                List<Integer> entries = new ArrayList<>();
                queue.forEach(which / 2, entries::add);
                assertThat(entries).isEqualTo(list.stream().map(Queued::entry).toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void aLongQueueIsMatchedInReverse(boolean anySourceQueued, boolean anySourceSought) {
        MatchQueue queue = new MatchQueue(new StateStore(1), new StatePool(), false);
        int[] entries = new int[100_000];
        Arrays.setAll(entries, i -> queue.append(0, ENTRY_WORDS, 0, anySourceQueued ? Entry.ANY : i % 7, i));
        int[] taken = new int[entries.length];
        for (int i = entries.length - 1; i >= 0; i--) {
            taken[i] = queue.take(0, 0, anySourceSought ? Entry.ANY : i % 7, i);
        }
        assertThat(taken).isEqualTo(entries);
        assertThat(queue.take(0, 0, Entry.ANY, Entry.ANY)).isEqualTo(StatePool.NONE);
    }

    private static void takeFromBoth(MatchQueue queue, int word, StatePool pool, List<Queued> list, Envelope sought) {
        Queued oldest = list.stream()
                .filter(queued -> queued.envelope().matches(sought))
                .findFirst()
                .orElse(null);
        int expected = oldest == null ? StatePool.NONE : oldest.entry();
        assertThat(queue.find(word, sought.context(), sought.source(), sought.tag()))
                .isEqualTo(expected);
        assertThat(queue.take(word, sought.context(), sought.source(), sought.tag()))
                .isEqualTo(expected);
        if (oldest != null) {
            Envelope kept = new Envelope(
                    Entry.context(pool, expected), Entry.source(pool, expected), Entry.tag(pool, expected));
            assertThat(new Queued(expected, pool.get(expected + Entry.HEAD_WORDS), kept))
                    .isEqualTo(oldest);
            list.remove(oldest);
            pool.free(expected, ENTRY_WORDS);
        }
    }

    private static Envelope draw(SplittableRandom random, int spread, int wildPercent) {
        return new Envelope(
                random.nextInt(3),
                random.nextInt(100) < wildPercent ? Entry.ANY : random.nextInt(spread),
                random.nextInt(100) < wildPercent ? Entry.ANY : random.nextInt(spread));
    }
}
