package org.rankwarp.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "8B, 8",
        "8b, 8",
        "8 bytes, 8",
        "64KiB, 65536",
        "64kib, 65536",
        "1.5MB, 1500000",
        "1KB, 1000",
        "3GiB, 3221225472",
        "2^20B, 1048576",
        "1e3B, 1000",
        "1_000 B, 1000",
        "1EB, 1000000000000000000"
    })
    void readsSizes(String text, long bytes) {
        assertThat(Quantities.bytes(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "1ps, 1",
        "0.001ns, 1",
        "1.5us, 1500000",
        "2µs, 2000000",
        "5 MS, 5000000000",
        "1h, 3600000000000000"
    })
    void readsTimes(String text, long ps) {
        assertThat(Quantities.timePs(text)).isEqualTo(ps);
    }

    @ParameterizedTest
    @CsvSource({"25GB/s, 25e9", "200Gbps, 25e9", "200Gb/s, 25e9", "200 Gbit/s, 25e9", "25GBps, 25e9", "1KiB/s, 1024"})
    void tellsBitsFromBytes(String text, double bytesPerS) {
        assertThat(Quantities.bytesPerS(text)).isEqualTo(bytesPerS);
    }

    @Test
    void readsSpeedsAndCounts() {
        assertThat(Quantities.flopsPerS("50Gflops")).isEqualTo(50e9);
        assertThat(Quantities.flopsPerS("1.5 TFLOP/s")).isEqualTo(1.5e12);
        assertThat(Quantities.count("2^20")).isEqualTo(1_048_576);
        assertThat(Quantities.count("1,019,904")).isEqualTo(1_019_904);
        assertThat(Quantities.count("1e6")).isEqualTo(1_000_000);
    }

    @ParameterizedTest
    @CsvSource({
        "25Gb, ambiguous",
        "64K, ambiguous",
        "64, has no unit",
        "-1B, negative",
        "0.5B, whole number of bytes",
        "8EiB, too large",
        "1e999999999B, out of range",
        "2^999999999B, out of range",
        "4KiBB, did you mean 'KiB'",
        "lots, expected a size",
        "5us, unknown unit",
        "'1,5MB', expected a size"
    })
    void refusesBadSizes(String text, String message) {
        assertThatThrownBy(() -> Quantities.bytes(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesWhatCouldBeMisread() {
        assertThatThrownBy(() -> Quantities.bytesPerS("25gb/s")).hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> Quantities.timePs("0.5ps")).hasMessageContaining("whole number of picoseconds");
        assertThatThrownBy(() -> Quantities.count("2^63")).hasMessageContaining("too large");
        assertThatThrownBy(() -> Quantities.count("1,5")).hasMessageContaining("expected a whole number");
    }

    @Property(seed = "1", tries = 300)
    void secondsAreExactToThePicosecond(@ForAll @LongRange(min = 0, max = Long.MAX_VALUE) long ps) {
        assertThat(Quantities.timePs(BigDecimal.valueOf(ps, 12).toPlainString() + "s"))
                .isEqualTo(ps);
    }

    @Test
    void printsForPeople() {
        assertThat(Quantities.formatBytes(65_536)).isEqualTo("64 KiB");
        assertThat(Quantities.formatTime(110_840_000)).isEqualTo("110.8 us");
        assertThat(Quantities.formatTime(999_999)).isEqualTo("1 us");
        assertThat(Quantities.formatBandwidth(25e9)).isEqualTo("25 GB/s");
        assertThat(Quantities.formatCount(1_019_904)).isEqualTo("1,019,904");
        assertThat(Quantities.formatCount(-100)).isEqualTo("-100");
    }
}
