package org.rankwarp.internal.hardware.topology;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DivisorTest {
    @Property(seed = "11", tries = 3000)
    void agreesWithDivision(@ForAll @IntRange(min = 0) int dividend, @ForAll @IntRange(min = 1) int value) {
        Divisor divisor = Divisor.of(value);
        int multiple = Integer.MAX_VALUE / value * value;
        for (int number : new int[] {dividend, multiple, multiple - 1, Integer.MAX_VALUE}) {
            assertThat(divisor.quotient(number)).isEqualTo(number / value);
            assertThat(divisor.remainder(number)).isEqualTo(number % value);
        }
    }
}
