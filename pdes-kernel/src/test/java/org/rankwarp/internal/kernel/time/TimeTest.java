package org.rankwarp.internal.kernel.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TimeTest {
    @Test
    void aSumThatReachesNeverIsAnError() {
        assertThat(Time.plus(Time.NEVER - 2, 1)).isEqualTo(Time.NEVER - 1);
        assertThatThrownBy(() -> Time.plus(Time.NEVER - 1, 1)).isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> Time.plus(Time.NEVER, Time.NEVER)).isInstanceOf(LimitException.class);
    }

    @Test
    void boundsSaturate() {
        assertThat(Time.plusOrNever(2, 3)).isEqualTo(5);
        assertThat(Time.plusOrNever(Time.NEVER - 1, 2)).isEqualTo(Time.NEVER);
    }

    @Test
    void roundingRefusesWhatTheClockCannotHold() {
        assertThat(Time.round(2.6)).isEqualTo(3);
        for (double ps : new double[] {0x1p63, Double.POSITIVE_INFINITY, Double.NaN}) {
            assertThatThrownBy(() -> Time.round(ps)).isInstanceOf(LimitException.class);
        }
    }
}
