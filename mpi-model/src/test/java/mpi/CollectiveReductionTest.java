package mpi;

import static mpi.CollectiveTrial.UNTOUCHED;
import static mpi.CollectiveTrial.value;

import java.util.Arrays;
import mpi.CollectiveTrial.Blocks;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.collective.Operation;

/** Holds reductions and scans against a fold from the left, with a sum and with an operator that does not commute. */
class CollectiveReductionTest {
    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Reduce", "MPI_Ireduce"})
    void reduceFoldsAtTheRoot(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.REDUCE, size, seed, trial -> {
            int count = trial.count();
            Blocks own = vector(trial, count);
            Blocks result = trial.inPlace ? own : trial.blocks(0, 1, false, _ -> count);
            call(trial, "reduce", own, result, count, trial.rootArgument());
            if (trial.isRoot()) {
                trial.expect(result, (_, i) -> fold(trial, trial.peers, i));
            } else {
                trial.expect(result, (_, i) -> trial.inPlace ? item(trial.side, trial.rank, i) : UNTOUCHED);
            }
        });
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Allreduce", "MPI_Iallreduce"})
    void allreduceFoldsEverywhere(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.ALLREDUCE, size, seed, trial -> whole(trial, "allReduce", trial.peers));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Scan", "MPI_Iscan"})
    void scanFoldsUpToEachRank(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.SCAN, size, seed, trial -> {
            if (!trial.inter) {
                whole(trial, "scan", trial.rank + 1);
            }
        });
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Exscan", "MPI_Iexscan"})
    void exscanFoldsTheRanksBefore(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.EXSCAN, size, seed, trial -> {
            if (!trial.inter) {
                whole(trial, "exScan", trial.rank);
            }
        });
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Reduce_scatter_block", "MPI_Ireduce_scatter_block"})
    void reduceScatterBlockDealsTheFold(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.REDUCE_SCATTER_BLOCK, size, seed, trial -> {
            // Both groups of an intercommunicator must have vectors of one length.
            int count = trial.count() * (trial.inter ? trial.peers : 1);
            scattered(trial, "reduceScatterBlock", count, trial.size * count, trial.rank * count, count);
        });
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Reduce_scatter", "MPI_Ireduce_scatter"})
    void reduceScatterDealsTheFoldUnevenly(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.REDUCE_SCATTER, size, seed, trial -> {
            int[] counts = new int[trial.size];
            for (int piece = 0; piece < trial.size + trial.peers; piece++) {
                counts[trial.pick(trial.size, piece, trial.side)] += trial.count(piece);
            }
            int before = Arrays.stream(counts, 0, trial.rank).sum();
            scattered(trial, "reduceScatter", counts, Arrays.stream(counts).sum(), before, counts[trial.rank]);
        });
    }

    private static void whole(CollectiveTrial trial, String name, int ranks) throws Exception {
        int count = trial.count();
        Blocks own = vector(trial, count);
        Blocks result = trial.inPlace ? own : trial.blocks(0, 1, false, _ -> count);
        call(trial, name, own, result, count);
        if (ranks > 0) {
            trial.expect(result, (_, i) -> fold(trial, ranks, i));
        } else {
            trial.expect(result, (_, i) -> trial.inPlace ? item(0, 0, i) : UNTOUCHED);
        }
    }

    private static void scattered(CollectiveTrial trial, String name, Object counts, int total, int before, int count)
            throws Exception {
        Blocks own = vector(trial, total);
        Blocks result = trial.inPlace ? own : trial.blocks(0, 1, false, _ -> count);
        call(trial, name, own, result, counts);
        trial.expectFirst(result, (_, i) -> fold(trial, trial.peers, before + i), count);
    }

    private static void call(
            CollectiveTrial trial, String name, Blocks own, Blocks result, Object counts, Object... rest)
            throws Exception {
        Op op = sums(trial) ? MPI.SUM : new Op(new Compose(own.stride), false);
        Object[] all = Arrays.copyOf(new Object[] {own.buffer, result.buffer, counts, own.type, op}, 5 + rest.length);
        System.arraycopy(rest, 0, all, 5, rest.length);
        trial.call(name, Arrays.copyOfRange(all, trial.inPlace ? 1 : 0, all.length));
    }

    private static Blocks vector(CollectiveTrial trial, int count) throws MPIException {
        return trial.blocks(0, 1, false, _ -> count).fill((_, i) -> item(trial.side, trial.rank, i));
    }

    private static boolean sums(CollectiveTrial trial) {
        return trial.pick(2, 7, 7, 7, 7) == 0;
    }

    /** The factor is odd, so that no product forgets the ranks before it. */
    private static int item(int side, int rank, int index) {
        return (value(side, rank, 1, index) * 0x9e3779b1) | 0x10000;
    }

    private static int fold(CollectiveTrial trial, int ranks, int index) {
        boolean sums = sums(trial);
        int result = item(trial.peerSide, 0, index);
        for (int rank = 1; rank < ranks; rank++) {
            int next = item(trial.peerSide, rank, index);
            result = sums ? result + next : compose(result, next);
        }
        return result;
    }

    /** An int is the map x -> high * x + low, modulo 2^16. The left one applies first. */
    private static int compose(int left, int right) {
        int factor = right >>> 16;
        return ((factor * (left >>> 16)) << 16) | ((factor * left + right) & 0xffff);
    }

    private static final class Compose extends UserFunction {
        private final int stride;

        Compose(int stride) {
            this.stride = stride;
        }

        @Override
        public void call(Object in, Object inOut, int count, Datatype type) {
            int[] left = (int[]) in;
            int[] right = (int[]) inOut;
            for (int at = 0; at < count * stride; at += stride) {
                right[at] = compose(left[at], right[at]);
            }
        }
    }
}
