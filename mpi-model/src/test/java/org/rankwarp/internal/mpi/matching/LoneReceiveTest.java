package org.rankwarp.internal.mpi.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.kernel.state.StateStore;

class LoneReceiveTest {
    private static final int[] CONTEXTS = {-2, 0, 1, 255, 256};
    private static final int[] SOURCES = {Entry.ANY, 0, 1, (1 << 28) - 1, 1 << 28, Integer.MAX_VALUE};
    private static final int[] TAGS = {Entry.ANY, Integer.MIN_VALUE, 0, 1, 16_383, 16_384};

    @Test
    void keepsWhatFitsAndRefusesTheRest() {
        for (int[] envelope : envelopes()) {
            for (int handle : new int[] {-1, 0, 4095, 4096}) {
                long word = LoneReceive.of(envelope[0], envelope[1], envelope[2], handle);
                boolean fits = fits(envelope) && handle >= 0 && handle < 4096;
                assertThat(LoneReceive.isIn(word)).isEqualTo(fits);
                assertThat(word == LoneReceive.DOES_NOT_FIT).isEqualTo(!fits);
                if (fits) {
                    assertThat(new int[] {LoneReceive.context(word), LoneReceive.source(word), LoneReceive.tag(word)})
                            .isEqualTo(envelope);
                    assertThat(LoneReceive.handle(word)).isEqualTo(handle);
                }
            }
        }
    }

    @Test
    void awaitsOnlyItsOwnMessage() {
        for (int[] posted : envelopes()) {
            long word = LoneReceive.of(posted[0], posted[1], posted[2], 7);
            for (int[] sent : envelopes()) {
                assertThat(LoneReceive.awaits(word, sent[0], sent[1], sent[2]))
                        .isEqualTo(fits(posted) && Arrays.equals(posted, sent));
            }
        }
    }

    @Test
    void isNeverTakenForTwoQueues() {
        int[] halves = {0, 1, Integer.MAX_VALUE, -1, -(1 << 30)};
        for (int posted : halves) {
            for (int unexpected : halves) {
                assertThat(LoneReceive.isIn(StateStore.pack(posted, unexpected)))
                        .isFalse();
            }
        }
    }

    private static boolean fits(int[] envelope) {
        return envelope[0] >= 0
                && envelope[0] < 256
                && envelope[1] >= 0
                && envelope[1] < 1 << 28
                && envelope[2] >= 0
                && envelope[2] < 16_384;
    }

    private static List<int[]> envelopes() {
        List<int[]> all = new ArrayList<>();
        for (int context : CONTEXTS) {
            for (int source : SOURCES) {
                for (int tag : TAGS) {
                    all.add(new int[] {context, source, tag});
                }
            }
        }
        return all;
    }
}
