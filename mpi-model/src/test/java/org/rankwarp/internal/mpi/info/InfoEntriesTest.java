package org.rankwarp.internal.mpi.info;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

class InfoEntriesTest {
    private final InfoEntries info =
            InfoEntries.EMPTY.with("b", "1").with("a", "two").with("b", "3");

    @Test
    void keysKeepTheirPlaces() {
        assertThat(info.keys()).containsExactly("b", "a");
        assertThat(info.without("b").key(0)).isEqualTo("a");
        assertThat(info.get("b")).isEqualTo("3");
        assertThat(info.get("B")).isNull();
        assertThat(info.get("a", 2)).isEqualTo("tw");
        assertThat(info.withAll(InfoEntries.EMPTY.with("a", "4")).get("a")).isEqualTo("4");
    }

    @Test
    void enforcesTheLimits() {
        assertThat(info.with("k".repeat(255), "v".repeat(1024)).size()).isEqualTo(3);
        fails(ErrorClass.INFO_KEY, () -> info.with("k".repeat(256), "v"));
        fails(ErrorClass.INFO_KEY, () -> info.get(""));
        fails(ErrorClass.INFO_VALUE, () -> info.with("k", "v".repeat(1025)));
        fails(ErrorClass.INFO_NOKEY, () -> info.without("c"));
        fails(ErrorClass.ARG, () -> info.key(2));
    }

    private static void fails(ErrorClass expected, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        MpiError.class, error -> assertThat(error.errorClass()).isEqualTo(expected));
    }
}
