package org.rankwarp.internal.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.bench.harness.Finished;

class PeerRowsTest {
    @Test
    void wordsStandForRows() {
        assertThat(PeerRows.named("peers")).isEqualTo(PeerRows.USUAL).doesNotContain("permutation-4096");
        assertThat(PeerRows.USUAL).allMatch(row -> PeerRows.named(row).equals(List.of(row)));
        assertThat(PeerRows.named("simgrid")).hasSize(4);
        assertThat(PeerRows.named("allreduce-2^20")).containsExactly("allreduce-1048576");
        assertThat(PeerRows.named("all")).isEmpty();
        assertThatThrownBy(() -> PeerRows.named("allreduce-12")).hasMessageContaining("power of two");
    }

    @Test
    void predictionsMustAgree() {
        Finished own = new Finished(1, "{\"end_time_ps\": 1000000}");
        Race.requireAgreement(own, 1_000_000, 0);
        Race.requireAgreement(own, 1_004_000, 0.005);
        assertThatThrownBy(() -> Race.requireAgreement(own, 1_000_001, 0)).hasMessageContaining("1000001 ps");
        assertThatThrownBy(() -> Race.requireAgreement(own, 994_000, 0.005)).hasMessageContaining("994000 ps");
    }
}
