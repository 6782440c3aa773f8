package org.rankwarp.internal.mpi.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;

class CollectiveChoicesTest {
    private static CollectiveChoices read(String yaml) {
        return CollectiveChoices.read(Setting.parseYaml(yaml, "run.yaml").get("collectives"));
    }

    /** Both sides of each threshold in MPICH's maint/tuning/coll/mpir/generic.json. */
    @ParameterizedTest
    @CsvSource({
        "BCAST, 7, 1, 1000000, BINOMIAL",
        "BCAST, 8, 1, 12288, BINOMIAL",
        "BCAST, 8, 1, 12289, SCATTER_RECURSIVE_DOUBLING",
        "BCAST, 8, 1, 524288, SCATTER_RECURSIVE_DOUBLING",
        "BCAST, 8, 1, 524289, SCATTER_RING",
        "BCAST, 9, 1, 12289, SCATTER_RING",
        "BCAST, 8, 2, 0, TWO_LEVEL",
        "REDUCE, 8, 1, 2048, BINOMIAL",
        "REDUCE, 8, 1, 2056, RABENSEIFNER",
        "REDUCE, 512, 1, 4088, BINOMIAL",
        "REDUCE, 1023, 1, 4096, RABENSEIFNER",
        "ALLREDUCE, 8, 2, 8, RECURSIVE_DOUBLING",
        "ALLREDUCE, 15, 1, 56, RECURSIVE_DOUBLING",
        "ALLREDUCE, 15, 1, 64, RABENSEIFNER",
        "ALLGATHER, 8, 1, 65535, RECURSIVE_DOUBLING",
        "ALLGATHER, 8, 1, 65536, RING",
        "ALLGATHERV, 10, 1, 8191, BRUCK",
        "ALLGATHERV, 10, 1, 8192, RING",
        "ALLTOALL, 7, 1, 8, SCATTERED",
        "ALLTOALL, 8, 1, 256, BRUCK",
        "ALLTOALL, 8, 1, 257, SCATTERED",
        "ALLTOALL, 8, 1, 32768, SCATTERED",
        "ALLTOALL, 8, 1, 32769, PAIRWISE",
        "ALLTOALLV, 8, 1, 32769, SCATTERED",
        "REDUCE_SCATTER, 8, 1, 65535, RECURSIVE_HALVING",
        "REDUCE_SCATTER_BLOCK, 8, 1, 65536, PAIRWISE",
        "GATHER, 8, 2, 8, BINOMIAL",
        "SCATTERV, 8, 2, 8, LINEAR",
        "BARRIER, 8, 1, 0, DISSEMINATION",
        "BARRIER, 8, 8, 0, DISSEMINATION",
        "BARRIER, 8, 2, 0, TWO_LEVEL",
        "SCAN, 8, 1, 8, RECURSIVE_DOUBLING",
        "SCAN, 8, 2, 8, TWO_LEVEL",
        "EXSCAN, 8, 2, 8, RECURSIVE_DOUBLING"
    })
    void autoPicksAsMpich(Operation operation, int count, int ranksPerHost, long sizeBytes, Algorithm expected) {
        CollectiveRequest request = CollectiveRequest.of(operation, count, 0, sizeBytes);
        assertThat(read("seed: 1")
                        .plan(request, Layouts.block(count, ranksPerHost))
                        .algorithm())
                .isEqualTo(expected);
    }

    @Test
    void twoLevelScanNeedsConsecutiveRanks() {
        CollectiveRequest scan = CollectiveRequest.of(Operation.SCAN, 20, 0, 8);
        Placement shuffled = Layouts.random(20, 4, new Random(1));
        assertThat(read("collectives: {scan: auto}").plan(scan, shuffled).algorithm())
                .isEqualTo(Algorithm.RECURSIVE_DOUBLING);
        assertThatThrownBy(() -> read("collectives: {scan: two-level}").plan(scan, shuffled))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("run.yaml:1", "collectives.scan", "consecutive");
    }

    @Test
    void namesIgnoreCaseAndSeparators() {
        CollectiveRequest request = CollectiveRequest.of(Operation.REDUCE_SCATTER, 8, 0, 1 << 20);
        assertThat(read("collectives: {Reduce-Scatter: Recursive_Halving}")
                        .plan(request)
                        .algorithm())
                .isEqualTo(Algorithm.RECURSIVE_HALVING);
    }

    @Test
    void refusesUnknownNamesWithASuggestion() {
        assertThatThrownBy(() -> read("collectives: {alreduce: ring}"))
                .hasMessageContaining("did you mean 'allreduce'");
        assertThatThrownBy(() -> read("collectives: {allreduce: rabenseifer}"))
                .hasMessageContaining("did you mean 'rabenseifner'");
        assertThatThrownBy(() -> read("collectives: {gather: ring}")).hasMessageContaining("auto, binomial, linear");
        assertThatThrownBy(() -> read("collectives: ring")).isInstanceOf(InputException.class);
    }
}
