package org.rankwarp.internal.mpi.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankwarp.internal.hardware.placement.Placement;

/** Every algorithm of every operation completes with synchronous sends and delivers what MPI promises. */
class ScheduleCorrectnessTest {
    private static final long[] SIZES = {0, 1, 8, 100, 4_099, 20_000, 3L << 31};

    static Stream<Arguments> everyAlgorithm() {
        return Plans.everyAlgorithm();
    }

    static Stream<Arguments> unevenAlgorithms() {
        return everyAlgorithm().filter(arguments -> ((Operation) arguments.get()[0]).isUneven());
    }

    private static int[] counts() {
        return IntStream.concat(IntStream.rangeClosed(1, 35), IntStream.of(47, 63, 64, 65, 100))
                .toArray();
    }

    @ParameterizedTest
    @MethodSource("everyAlgorithm")
    void deliversEqualBlocks(Operation operation, Algorithm algorithm) {
        Random random = new Random(1);
        for (int count : counts()) {
            int cases = operation.hasRoot() || algorithm == Algorithm.TWO_LEVEL ? 12 : 3;
            for (int trial = 0; trial < cases; trial++) {
                long sizeBytes = SIZES[(count + trial) % SIZES.length];
                int root = operation.hasRoot() ? (count <= cases ? trial % count : random.nextInt(count)) : 0;
                Placement placement = trial % 2 == 0 || operation == Operation.SCAN
                        ? Layouts.block(count, 1 + trial)
                        : Layouts.random(count, 1 + random.nextInt(count), random);
                String label = count + " members, root " + root + ", " + sizeBytes + " B, " + placement;
                Schedule schedule = Plans.schedule(operation, algorithm, placement, root, sizeBytes);
                SynchronousRun run = new SynchronousRun(schedule, count);
                checkCounts(schedule, run, label);
                // Bruck's rounds among the leaders of uneven hosts have only a bound.
                if (operation != Operation.ALLGATHER || algorithm != Algorithm.TWO_LEVEL) {
                    assertThat(schedule.largestMessageBytes()).as(label).isEqualTo(run.largestBytes());
                }
                if (sizeBytes > 0 || !operation.isUneven()) {
                    checkContributors(operation, root, run, label);
                }
                checkVolumes(operation, algorithm, root, Blocks.equal(count, sizeBytes), run, label);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("unevenAlgorithms")
    void deliversUnevenBlocks(Operation operation, Algorithm algorithm) {
        Random random = new Random(2);
        for (int count : counts()) {
            BlockSizes blocks = Layouts.randomBlocks(count, random);
            PairSizes pairs = Layouts.products(blocks);
            int root = operation.hasRoot() ? random.nextInt(count) : 0;
            CollectiveRequest request = operation == Operation.ALLTOALLV
                    ? CollectiveRequest.alltoallv(pairs)
                    : CollectiveRequest.of(operation, root, blocks);
            Schedule schedule = Plans.choose(operation, algorithm).plan(request).schedule();
            SynchronousRun run = new SynchronousRun(schedule, count);
            String label = count + " members, root " + root;
            checkCounts(schedule, run, label);
            if (operation == Operation.ALLTOALLV) {
                assertThat(run.messages)
                        .doesNotHaveDuplicates()
                        .allMatch(message -> (message.sizeBytes() > 0 || algorithm == Algorithm.SIMGRID)
                                && message.sizeBytes() == pairs.bytes(message.source(), message.destination()));
                continue;
            }
            checkVolumes(operation, algorithm, root, blocks, run, label);
            if (algorithm != Algorithm.LINEAR) {
                checkContributors(operation, root, run, label);
            }
        }
    }

    @Test
    void simGridPostsInItsOwnOrder() {
        assertThat(simGridSteps(Operation.ALLTOALL, 4)).isEqualTo("r2:8 r3:8 r0:8 s0:8 s3:8 s2:8");
        assertThat(simGridSteps(Operation.ALLTOALLV, 4)).isEqualTo("r0:8 r2:8 r3:8 s0:8 s2:8 s3:8");
        assertThat(simGridSteps(Operation.ALLGATHER, 3)).isEqualTo("s0:8 r0:8 s2:8 r2:8");
        assertThat(simGridSteps(Operation.SCAN, 4)).isEqualTo("r0:8 s2:8 s3:8");
        assertThat(simGridSteps(Operation.ALLTOALL, 16)).startsWith("s2:64 r0:64 | s3:64 r15:64");
    }

    private static String simGridSteps(Operation operation, int count) {
        return Plans.steps(Plans.schedule(operation, Algorithm.SIMGRID, Layouts.block(count, 1), 0, 8), 1);
    }

    private static void checkCounts(Schedule schedule, SynchronousRun run, String label) {
        assertThat(schedule.messageCount()).as(label).isEqualTo(run.messages.size());
        assertThat(schedule.largestMessageBytes()).as(label).isGreaterThanOrEqualTo(run.largestBytes());
        assertThat(schedule.peakMessageCount())
                .as(label)
                .isBetween(Math.min(1, schedule.messageCount()), schedule.messageCount());
    }

    private static void checkContributors(Operation operation, int root, SynchronousRun run, String label) {
        int count = run.contributors.length;
        for (int member = 0; member < count; member++) {
            BitSet missing = new BitSet();
            switch (operation) {
                case BCAST, SCATTER, SCATTERV -> missing.set(root);
                case REDUCE, GATHER, GATHERV -> missing.set(0, member == root ? count : 0);
                case SCAN, EXSCAN -> missing.set(0, member);
                default -> missing.set(0, count);
            }
            missing.andNot(run.contributors[member]);
            assertThat(missing.isEmpty())
                    .as("%s: member %d lacks %s", label, member, missing)
                    .isTrue();
        }
    }

    /** Bytes are neither lost nor made up on the way. */
    private static void checkVolumes(
            Operation operation, Algorithm algorithm, int root, BlockSizes blocks, SynchronousRun run, String label) {
        int count = blocks.count();
        long totalBytes = blocks.totalBytes();
        for (int member = 0; member < count; member++) {
            long ownBytes = blocks.bytesOf(member);
            long receivedBytes = run.receivedBytes[member];
            long gainBytes = receivedBytes - run.sentBytes[member];
            long scatteredBytes = member == root ? ownBytes - totalBytes : ownBytes;
            boolean holds = switch (operation) {
                case GATHER, GATHERV -> gainBytes == -scatteredBytes;
                case SCATTER, SCATTERV -> gainBytes == scatteredBytes;
                case BCAST, REDUCE ->
                    (member == root) == (operation == Operation.BCAST) || count == 1 || receivedBytes >= ownBytes;
                case ALLREDUCE -> count == 1 || receivedBytes >= ownBytes;
                case ALLGATHER, ALLGATHERV ->
                    algorithm == Algorithm.TWO_LEVEL
                            ? receivedBytes >= totalBytes - ownBytes
                            : receivedBytes == totalBytes - ownBytes;
                case ALLTOALL, ALLTOALLV -> gainBytes == 0 && receivedBytes >= totalBytes - ownBytes;
                default -> true;
            };
            assertThat(holds).as("%s: bytes of member %d", label, member).isTrue();
        }
        // Combining count vectors takes count - 1 reductions, unless members repeat each other's work.
        boolean repeatsWork = algorithm == Algorithm.RECURSIVE_DOUBLING || algorithm == Algorithm.TWO_LEVEL;
        long vectorBytes = switch (operation) {
            case REDUCE, ALLREDUCE, SCAN -> blocks.bytesOf(0);
            case EXSCAN -> count == 1 ? 0 : blocks.bytesOf(0);
            case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> totalBytes;
            default -> 0;
        };
        long leastBytes =
                algorithm == Algorithm.SIMGRID ? 0 : (count - (operation == Operation.EXSCAN ? 2 : 1)) * vectorBytes;
        assertThat(run.reducedBytes)
                .as(label)
                .isBetween(leastBytes, repeatsWork && vectorBytes > 0 ? Long.MAX_VALUE : leastBytes);
    }
}
