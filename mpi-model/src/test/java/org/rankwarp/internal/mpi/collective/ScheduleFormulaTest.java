package org.rankwarp.internal.mpi.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.hardware.placement.Placement;

/** Messages and bytes against the textbook's formulas, and single members' steps worked out on paper. */
class ScheduleFormulaTest {
    private static final long SIZE_BYTES = 8 * 16 * 12;

    /** Bytes are in units of the size. With p = 16: log p = 4. With p = 12: a core of 8, and 4 pairs. */
    @ParameterizedTest
    @CsvSource({
        "BARRIER, DISSEMINATION, 16, 64, 64",
        "BARRIER, DISSEMINATION, 12, 48, 48",
        "BARRIER, RECURSIVE_DOUBLING, 12, 32, 32",
        "BARRIER, BINOMIAL, 12, 22, 22",
        "BARRIER, LINEAR, 12, 22, 22",
        "BCAST, BINOMIAL, 12, 11, 11",
        "BCAST, BINOMIAL_DOUBLING, 12, 11, 11",
        "BCAST, LINEAR, 12, 11, 11",
        // The scatter moves (log p) / 2 buffers, and the allgather p - 1.
        "BCAST, SCATTER_RECURSIVE_DOUBLING, 16, 79, 17",
        "BCAST, SCATTER_RING, 16, 255, 17",
        "REDUCE, BINOMIAL, 12, 11, 11",
        "REDUCE, LINEAR, 12, 11, 11",
        "REDUCE, RABENSEIFNER, 16, 79, 17",
        "REDUCE, RABENSEIFNER, 12, 35, 12.5",
        "ALLREDUCE, RECURSIVE_DOUBLING, 16, 64, 64",
        "ALLREDUCE, RECURSIVE_DOUBLING, 12, 32, 32",
        // 2 (p - 1) / p for each member.
        "ALLREDUCE, RABENSEIFNER, 16, 128, 30",
        "ALLREDUCE, RABENSEIFNER, 12, 56, 22",
        "ALLREDUCE, RING, 12, 264, 22",
        "ALLREDUCE, BINOMIAL, 12, 22, 22",
        "ALLREDUCE, LINEAR, 12, 22, 22",
        // A block makes as many hops as its member's number has bits set.
        "GATHER, BINOMIAL, 16, 15, 32",
        "SCATTER, BINOMIAL, 12, 11, 20",
        "GATHER, LINEAR, 12, 11, 11",
        "SCATTER, LINEAR, 12, 11, 11",
        "ALLGATHER, RECURSIVE_DOUBLING, 16, 64, 240",
        "ALLGATHER, BRUCK, 12, 48, 132",
        "ALLGATHER, RING, 12, 132, 132",
        "ALLTOALL, BRUCK, 16, 64, 512",
        "ALLTOALL, BRUCK, 12, 48, 240",
        "ALLTOALL, PAIRWISE, 12, 132, 132",
        "ALLTOALL, SCATTERED, 70, 4830, 4830",
        "ALLTOALL, LINEAR, 12, 132, 132",
        "REDUCE_SCATTER_BLOCK, RECURSIVE_HALVING, 16, 64, 240",
        "REDUCE_SCATTER_BLOCK, RECURSIVE_HALVING, 12, 32, 136",
        "REDUCE_SCATTER_BLOCK, PAIRWISE, 12, 132, 132",
        "REDUCE_SCATTER_BLOCK, RING, 12, 132, 132",
        "SCAN, RECURSIVE_DOUBLING, 16, 64, 64",
        "EXSCAN, RECURSIVE_DOUBLING, 12, 40, 40",
        "SCAN, LINEAR, 12, 11, 11",
        // On hosts of 4: 3 messages up and 3 down in each, and the flat algorithm among 4 leaders.
        "BCAST, TWO_LEVEL, 16, 15, 15",
        "BARRIER, TWO_LEVEL, 16, 52, 52",
        "ALLREDUCE, TWO_LEVEL, 16, 40, 30",
        "GATHER, TWO_LEVEL, 16, 15, 32"
    })
    void totals(Operation operation, Algorithm algorithm, int count, int messages, double sizes) {
        Schedule schedule = Plans.schedule(operation, algorithm, Layouts.block(count, 4), 0, SIZE_BYTES);
        SynchronousRun run = new SynchronousRun(schedule, count);
        assertThat(run.messages).hasSize(messages);
        assertThat(run.totalBytes()).isEqualTo((long) (sizes * SIZE_BYTES));
    }

    @ParameterizedTest
    @CsvSource({
        "ALLREDUCE, RECURSIVE_DOUBLING, 8, 0, 8, 5, s4:8 r4:8 | +8 | s7:8 r7:8 | +8 | s1:8 r1:8 | +8",
        "ALLREDUCE, RECURSIVE_DOUBLING, 6, 0, 8, 2, s3:8 | r3:8",
        "ALLREDUCE, RECURSIVE_DOUBLING, 6, 0, 8, 3, r2:8 | +8 | s1:8 r1:8 | +8 | s5:8 r5:8 | +8 | s2:8",
        "ALLREDUCE, RABENSEIFNER, 4, 0, 40, 1, s0:24 r0:16 | +16 | s3:8 r3:8 | +8 | s3:8 r3:8 | s0:16 r0:24",
        "REDUCE, RABENSEIFNER, 5, 1, 32, 1, s0:32 | r0:8 | r3:8 | r2:16",
        "BARRIER, DISSEMINATION, 5, 0, 8, 3, s4:8 r2:8 | s0:8 r1:8 | s2:8 r4:8",
        "BCAST, BINOMIAL, 8, 1, 8, 5, r1:8 | s7:8 | s6:8",
        "BCAST, BINOMIAL_DOUBLING, 10, 0, 8, 1, r0:8 | s3:8 s5:8 s9:8",
        "GATHER, BINOMIAL, 7, 0, 8, 4, r5:8 | r6:8 | s0:24",
        "ALLGATHER, BRUCK, 5, 0, 8, 0, s4:8 r1:8 | s3:16 r2:16 | s1:8 r4:8",
        "ALLTOALL, PAIRWISE, 4, 0, 8, 1, s0:8 r0:8 | s3:8 r3:8 | s2:8 r2:8",
        "ALLTOALL, SCATTERED, 3, 0, 8, 0, s2:8 s1:8 r1:8 r2:8",
        "SCAN, RECURSIVE_DOUBLING, 4, 0, 8, 3, s2:8 r2:8 | +16 | s1:8 r1:8 | +16",
        "EXSCAN, RECURSIVE_DOUBLING, 4, 0, 8, 3, s2:8 r2:8 | +8 | s1:8 r1:8 | +16"
    })
    void steps(Operation operation, Algorithm algorithm, int count, int root, long size, int member, String steps) {
        Schedule schedule = Plans.schedule(operation, algorithm, Layouts.block(count, 1), root, size);
        assertThat(Plans.steps(schedule, member)).isEqualTo(steps);
    }

    @Test
    void scatteredKeepsAtMost32SendsOpen() {
        Schedule schedule = Plans.schedule(Operation.ALLTOALL, Algorithm.SCATTERED, Layouts.block(70, 1), 0, 8);
        assertThat(IntStream.range(0, schedule.stepCount(9))
                        .map(index -> Plans.step(schedule, 9, index).size() / 2))
                .containsExactly(31, 32, 6);
    }

    @Test
    void onlyLeadersCrossBetweenHosts() {
        Placement placement = Layouts.random(60, 7, new Random(3));
        for (Operation operation : List.of(Operation.BCAST, Operation.REDUCE, Operation.GATHER, Operation.SCATTER)) {
            Schedule schedule = Plans.schedule(operation, Algorithm.TWO_LEVEL, placement, 41, 8);
            assertThat(new SynchronousRun(schedule, 60).messages)
                    .filteredOn(
                            message -> placement.hostOf(message.source()) != placement.hostOf(message.destination()))
                    .hasSize(6);
        }
    }
}
