package org.rankwarp.internal.kernel.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.internal.kernel.time.LimitException;

class StatePoolTest {
    private record Held(int at, long[] words) {}

    @Property(seed = "1", tries = 30)
    void allocationsKeepTheirWordsWhileOthersComeAndGo(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StatePool pool = new StatePool();
        List<Held> held = new ArrayList<>();
        for (int step = 0; step < 2000; step++) {
            if (held.isEmpty() || random.nextInt(5) < 3) {
                long[] words =
                        random.longs(1 + random.nextInt(1 << random.nextInt(9))).toArray();
                int at = pool.allocateZeroed(words.length);
                assertThat(at).isNotEqualTo(StatePool.NONE);
                assertThat(read(pool, at, words.length)).isEqualTo(new long[words.length]);
                for (int i = 0; i < words.length; i++) {
                    pool.set(at + i, words[i]);
                }
                held.add(new Held(at, words));
            } else {
                Held gone = held.remove(random.nextInt(held.size()));
                assertThat(read(pool, gone.at(), gone.words().length)).isEqualTo(gone.words());
                pool.free(gone.at(), gone.words().length);
            }
        }
        held.forEach(
                kept -> assertThat(read(pool, kept.at(), kept.words().length)).isEqualTo(kept.words()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 17, 1000})
    void freedWordsAreReused(int wordCount) {
        StatePool pool = new StatePool();
        int at = pool.allocate(wordCount);
        pool.free(at, wordCount);
        assertThat(pool.allocate(wordCount)).isEqualTo(at);
    }

    @Test
    void halvesAreSignedAndIndependent() {
        StateStore store = new StateStore(1);
        store.setHigh(0, 7);
        store.setLow(0, -1);
        assertThat(store.high(0)).isEqualTo(7);
        store.setHigh(0, Integer.MIN_VALUE);
        assertThat(store.low(0)).isEqualTo(-1);
        assertThat(store.get(0)).isEqualTo(0x8000_0000_FFFF_FFFFL);
    }

    @Test
    void stateBeyondAnArrayIsRefused() {
        assertThatThrownBy(() -> new StateStore(1L << 32)).isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> new StatePool().allocate(Integer.MAX_VALUE)).isInstanceOf(LimitException.class);
    }

    private static long[] read(StatePool pool, int at, int wordCount) {
        return IntStream.range(at, at + wordCount).mapToLong(pool::get).toArray();
    }
}
