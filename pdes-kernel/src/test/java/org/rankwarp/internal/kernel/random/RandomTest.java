package org.rankwarp.internal.kernel.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 15, 16, 17, 64, 65, 1000, 65_537})
    void aKeyedPermutationIsABijectionWithItsInverse(int size) {
        for (long key : new long[] {0, 1, -1, Long.MIN_VALUE}) {
            int[] images = IntStream.range(0, size)
                    .map(i -> KeyedPermutation.apply(key, size, i))
                    .toArray();
            int[] identity = IntStream.range(0, size).toArray();
            assertThat(Arrays.stream(images).sorted().toArray()).isEqualTo(identity);
            assertThat(Arrays.stream(images)
                            .map(i -> KeyedPermutation.invert(key, size, i))
                            .toArray())
                    .isEqualTo(identity);
        }
    }

    @Test
    void theLargestPermutationsInvert() {
        for (int size : new int[] {1 << 30, (1 << 30) + 1, Integer.MAX_VALUE}) {
            for (int index = size - 100; index < size; index++) {
                int image = KeyedPermutation.apply(5, size, index);
                assertThat(image).isBetween(0, size - 1);
                assertThat(KeyedPermutation.invert(5, size, image)).isEqualTo(index);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5, 16, 17})
    void neighboursGoToEveryPairOfPlacesEquallyOften(int size) {
        assertEven(size * (size - 1), draw -> {
            long key = CounterRandom.mix(draw);
            int first = KeyedPermutation.apply(key, size, 0);
            int second = KeyedPermutation.apply(key, size, 1);
            return first * (size - 1) + Math.floorMod(second - first, size) - 1;
        });
    }

    @Test
    void mixIsTheOutputFunctionOfSplitMix64() {
        for (long seed : new long[] {0, 42, -7}) {
            assertThat(CounterRandom.mix(seed + 0x9E3779B97F4A7C15L)).isEqualTo(new SplittableRandom(seed).nextLong());
        }
    }

    @Test
    void bitsAreEvenAlongSeedStreamAndCounter() {
        assertEven(100, i -> (int) CounterRandom.below(CounterRandom.bits(i, 0, 0), 100));
        assertEven(100, i -> (int) CounterRandom.below(CounterRandom.bits(1, i, 0), 100));
        assertEven(128, i -> (int) CounterRandom.bits(1, 0, i) & 127);
    }

    @Test
    void nearbySeedsStreamsAndCountersShareNoNumber() {
        LongStream cube = LongStream.range(0, 1 << 15).map(i -> CounterRandom.bits(i >> 10, (i >> 5) & 31, i & 31));
        assertThat(cube.distinct().count()).isEqualTo(1 << 15);
    }

    @Test
    void belowCoversItsRangeExactly() {
        assertThat(CounterRandom.below(0, 10)).isZero();
        assertThat(CounterRandom.below(Long.MIN_VALUE, 10)).isEqualTo(5);
        assertThat(CounterRandom.below(-1, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE - 1);
    }

    @Test
    void exponentialIsTheLogarithmOfAUniformNumber() {
        double worstError = IntStream.concat(IntStream.range(-1000, 1000), new SplittableRandom(1).ints(200_000))
                .mapToDouble(bits -> Math.abs(
                        Exponential.ofBits(bits) + StrictMath.log((Integer.toUnsignedLong(bits) + 0.5) / 0x1p32)))
                .max()
                .orElseThrow();
        assertThat(worstError).isLessThan(1e-6);
        assertThat(Exponential.ofBits(-1)).isNotNegative();
    }

    /** Pearson's statistic has the degrees of freedom as its mean, and twice that as its variance. */
    private static void assertEven(int bins, IntUnaryOperator binOfDraw) {
        int drawsPerBin = 200;
        int[] counts = new int[bins];
        IntStream.range(0, bins * drawsPerBin).forEach(draw -> counts[binOfDraw.applyAsInt(draw)]++);
        double statistic = Arrays.stream(counts)
                .mapToDouble(n -> Math.pow(n - drawsPerBin, 2) / drawsPerBin)
                .sum();
        assertThat(statistic).isLessThan(bins + 5 * Math.sqrt(2.0 * bins));
    }
}
