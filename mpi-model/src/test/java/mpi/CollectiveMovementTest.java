package mpi;

import static mpi.CollectiveTrial.UNTOUCHED;
import static mpi.CollectiveTrial.value;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import mpi.CollectiveTrial.Blocks;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.collective.Operation;

/** Holds the collectives that move data against who must get what. */
class CollectiveMovementTest {
    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Bcast", "MPI_Ibcast"})
    void bcastCopiesTheRootsBuffer(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.BCAST, size, seed, trial -> {
            Blocks data = trial.blocks(0, 1, false, _ -> trial.count());
            if (trial.isRoot()) {
                data.fill((_, i) -> 100 + i);
            }
            trial.call("bcast", data.buffer, trial.count(), data.type, trial.rootArgument());
            trial.expect(data, (_, i) -> trial.isRoot() || trial.isLeaf() ? 100 + i : UNTOUCHED);
        });
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Gather", "MPI_Igather"})
    void gatherCollectsInRankOrder(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.GATHER, size, seed, trial -> gather(trial, false));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Gatherv", "MPI_Igatherv"})
    void gathervCollectsUnevenBlocks(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.GATHERV, size, seed, trial -> gather(trial, true));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Scatter", "MPI_Iscatter"})
    void scatterDealsInRankOrder(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.SCATTER, size, seed, trial -> scatter(trial, false));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Scatterv", "MPI_Iscatterv"})
    void scattervDealsUnevenBlocks(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.SCATTERV, size, seed, trial -> scatter(trial, true));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Allgather", "MPI_Iallgather"})
    void allgatherGivesEveryRankAllBlocks(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.ALLGATHER, size, seed, trial -> allgather(trial, false));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Allgatherv", "MPI_Iallgatherv"})
    void allgathervGivesEveryRankUnevenBlocks(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.ALLGATHERV, size, seed, trial -> allgather(trial, true));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Alltoall", "MPI_Ialltoall"})
    void alltoallTransposes(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.ALLTOALL, size, seed, trial -> alltoall(trial, ""));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Alltoallv", "MPI_Ialltoallv"})
    void alltoallvTransposesUnevenBlocks(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.ALLTOALLV, size, seed, trial -> alltoall(trial, "v"));
    }

    @Property(seed = "4", tries = 8, shrinking = ShrinkingMode.OFF)
    @Covers({"MPI_Alltoallw", "MPI_Ialltoallw"})
    void alltoallwTakesTypesAndByteDisplacements(@ForAll @IntRange(min = 1, max = 17) int size, @ForAll long seed) {
        CollectiveTrial.runAll(Operation.ALLTOALLV, size, seed, trial -> alltoall(trial, "w"));
    }

    private static void gather(CollectiveTrial trial, boolean uneven) throws Exception {
        IntUnaryOperator counts = rank -> trial.count(uneven ? rank : 0);
        Blocks own = trial.blocks(0, 1, false, _ -> counts.applyAsInt(trial.rank))
                .fill((_, i) -> value(0, trial.rank, 0, i));
        Blocks all = trial.blocks(1, trial.peers, uneven, counts);
        int root = trial.rootArgument();
        String name = uneven ? "gatherv" : "gather";
        if (trial.inPlace && !trial.isRoot()) {
            trial.call(name, own.buffer, own.counts[0], own.type, root);
        } else if (trial.inPlace) {
            all.fill((block, i) -> block == root ? value(0, root, 0, i) : UNTOUCHED);
            trial.call(name, join(describe(all, uneven), root));
        } else {
            trial.call(name, join(join(describe(own, false), describe(all, uneven)), root));
        }
        trial.expect(all, (block, i) -> trial.isRoot() ? value(0, block, 0, i) : UNTOUCHED);
    }

    private static void scatter(CollectiveTrial trial, boolean uneven) throws Exception {
        IntUnaryOperator counts = rank -> trial.count(uneven ? rank : 0);
        Blocks all = trial.blocks(0, trial.peers, uneven, counts).fill((block, i) -> value(0, trial.rank, block, i));
        Blocks own = trial.blocks(1, 1, false, _ -> counts.applyAsInt(trial.rank));
        String name = uneven ? "scatterv" : "scatter";
        if (trial.inPlace) {
            trial.call(name, join(trial.isRoot() ? describe(all, uneven) : describe(own, false), trial.rootArgument()));
        } else {
            trial.call(name, join(join(describe(all, uneven), describe(own, false)), trial.rootArgument()));
        }
        boolean receives = trial.isLeaf() && !(trial.inPlace && trial.isRoot());
        trial.expect(own, (_, i) -> receives ? value(0, trial.rootRank(), trial.rank, i) : UNTOUCHED);
        trial.expect(all, (block, i) -> value(0, trial.rank, block, i));
    }

    private static void allgather(CollectiveTrial trial, boolean uneven) throws Exception {
        IntBinaryOperator counts = (side, rank) -> trial.count(side, uneven ? rank : 0);
        Blocks own = trial.blocks(0, 1, false, _ -> counts.applyAsInt(trial.side, trial.rank))
                .fill((_, i) -> value(trial.side, trial.rank, 0, i));
        Blocks all = trial.blocks(1, trial.peers, uneven, rank -> counts.applyAsInt(trial.peerSide, rank));
        String name = uneven ? "allGatherv" : "allGather";
        if (trial.inPlace) {
            all.fill((block, i) -> block == trial.rank ? value(0, block, 0, i) : UNTOUCHED);
            trial.call(name, describe(all, uneven));
        } else {
            trial.call(name, join(describe(own, false), describe(all, uneven)));
        }
        trial.expect(all, (block, i) -> value(trial.peerSide, block, 0, i));
    }

    private static void alltoall(CollectiveTrial trial, String suffix) throws Exception {
        boolean uneven = !suffix.isEmpty();
        Blocks sent =
                trial.blocks(0, trial.peers, uneven, peer -> pairCount(trial, uneven, trial.side, trial.rank, peer));
        Blocks got = trial.blocks(
                1, trial.peers, uneven, peer -> pairCount(trial, uneven, trial.peerSide, peer, trial.rank));
        (trial.inPlace ? got : sent).fill((peer, i) -> value(trial.side, trial.rank, peer, i));
        Object[] sending = suffix.equals("w") ? describeMixed(sent) : describe(sent, uneven);
        Object[] receiving = suffix.equals("w") ? describeMixed(got) : describe(got, uneven);
        trial.call("allToAll" + suffix, trial.inPlace ? receiving : join(sending, receiving));
        trial.expect(got, (peer, i) -> value(trial.peerSide, peer, trial.rank, i));
    }

    /** In place, a pair sends as much one way as the other. */
    private static int pairCount(CollectiveTrial trial, boolean uneven, int side, int source, int destination) {
        if (!uneven) {
            return trial.count(side);
        }
        return trial.inPlace ? trial.count(source + destination) : trial.count(side, source, destination);
    }

    private static Object[] describe(Blocks blocks, boolean uneven) {
        return uneven
                ? new Object[] {blocks.buffer, blocks.counts, blocks.displacements, blocks.type}
                : new Object[] {blocks.buffer, blocks.counts[0], blocks.type};
    }

    private static Object[] describeMixed(Blocks blocks) {
        return new Object[] {blocks.buffer, blocks.counts, blocks.displacementsBytes(), blocks.types()};
    }

    private static Object[] join(Object[] first, Object... rest) {
        Object[] all = Arrays.copyOf(first, first.length + rest.length);
        System.arraycopy(rest, 0, all, first.length, rest.length);
        return all;
    }
}
