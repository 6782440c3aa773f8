package org.rankwarp.internal.workloads.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.mpi.collective.Operation;

class BuiltinWorkloadsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "8; size: 8B; workload.name is required",
                "8; name: hallo3d; did you mean 'halo3d'",
                "8; name: allreduce, root: 1; run.yaml:1: workload.root: unknown setting",
                "8; name: shift, distanse: 1; did you mean 'distance'",
                "8; name: bcast, root: 8; workload.root: expected a whole number from 0 to 7",
                "8; name: pingpong, peer: 0; workload.peer: expected a whole number from 1 to 7",
                "8; name: shift, iterations: 0; workload.iterations",
                "8; name: shift, size: -1B; workload.size",
                "1; name: pingpong; needs at least 2 ranks",
                "1; name: permutation; needs at least 2 ranks",
                "8; name: halo3d, grid: 2x2x3; holds 12 ranks, but the run has 8",
                "8; name: halo3d, grid: 2x4; expected auto or 3 sides",
                "8; name: fft3d, grid: 0x8; expected auto or 2 sides",
                "8; name: fft3d, grid: 4294967298x4; but the run has 8",
                "8; name: shift, iterations: 2^30, compute: 1s; 106 days",
                "1073741824; name: allgather, size: 1TiB; exceed 2^63",
                "1073741824; name: alltoall, size: 1MiB, iterations: 100; exceed 2^63"
            })
    void refuses(int rankCount, String settings, String message) {
        assertThatThrownBy(() -> Programs.create(rankCount, settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void fillsInDefaults() {
        assertThat(BuiltinWorkloads.withDefaults(Programs.workload("name: bcast, size: 1KiB"))
                        .toPlain())
                .isEqualTo(Map.of(
                        "name",
                        "bcast",
                        "size",
                        "1KiB",
                        "root",
                        "0",
                        "iterations",
                        "1",
                        "compute",
                        "0s",
                        "jitter",
                        "0s"));
    }

    @Test
    void onlyPingpongHasANaturalRankCount() {
        assertThat(BuiltinWorkloads.defaultRanks(Programs.workload("name: PingPong")))
                .hasValue(2);
        assertThat(BuiltinWorkloads.defaultRanks(Programs.workload("name: pingpong, peer: 96")))
                .hasValue(97);
        assertThat(BuiltinWorkloads.defaultRanks(Programs.workload("name: halo3d")))
                .isEmpty();
    }

    @Test
    void aCollectiveOnOneRankSendsNothing() {
        for (Operation operation : Operation.values()) {
            assertThat(Programs.create(1, "name: " + operation.label()).messageCount())
                    .isZero();
        }
    }
}
