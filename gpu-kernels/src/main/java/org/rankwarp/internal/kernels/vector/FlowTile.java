package org.rankwarp.internal.kernels.vector;

import static org.rankwarp.internal.kernels.vector.VectorFlowLane.INTS;

import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernels.sharing.LinkLedger;
import org.rankwarp.internal.kernels.sharing.Offers;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/**
 * Up to {@link #CAPACITY} unfixed flows of one route length, as the rows of a matrix: the flows' numbers, their bounds,
 * and then a row of links for each hop. Vacant columns hold stale but valid links, and are masked out.
 */
final class FlowTile {
    /** The offers that a tile gathers stay in the first-level cache between the two passes over them. */
    private static final int CAPACITY = 512;

    private static final int LANES = INTS.length();

    /** A vector longer than a row: compaction stores whole vectors, and rows must not share cache sets. */
    private static final int ROW = CAPACITY + LANES;

    /** In the row of flows. A fixed flow's column stays until one in this many is vacant. */
    private static final int VACANT = -1;

    private static final int LEAST_VACANT_SHARE = 6;

    private static final int FLOWS = 0;
    private static final int BOUNDS = ROW;
    private static final int FIRST_HOP = 2 * ROW;

    final int hopCount;

    @Nullable
    FlowTile nextSpare;

    private final int[] rows;

    /** Per flow: the link whose offer it took, or link 0 if it took its own bound. */
    private final int[] takenFrom = new int[CAPACITY];

    /** Columns in use, vacant ones included. */
    private int count;

    private int unfixed;

    FlowTile(int hopCount) {
        this.hopCount = hopCount;
        this.rows = new int[FIRST_HOP + hopCount * ROW];
    }

    /** Working space that a thread's tiles share. */
    static final class Scratch {
        private final int[] passedOverAbove = new int[CAPACITY];
        private final int[] fixed = new int[ROW];
        private int[] gathered = {};
    }

    void clear() {
        Arrays.fill(rows, FLOWS, FLOWS + ROW, VACANT);
        count = 0;
        unfixed = 0;
    }

    boolean isFull() {
        return count == CAPACITY;
    }

    void add(SharingProblem problem, int flow) {
        int column = count++;
        unfixed++;
        rows[FLOWS + column] = flow;
        rows[BOUNDS + column] = problem.boundOffer(flow);
        int route = problem.routeOf(flow);
        for (int hop = 0; hop < hopCount; hop++) {
            rows[FIRST_HOP + hop * ROW + column] = problem.link(route, hop);
        }
    }

    void takeOffers(int[] offers, int slack, Scratch scratch) {
        if (scratch.gathered.length < hopCount * ROW) {
            scratch.gathered = new int[hopCount * ROW];
        }
        for (int i = 0; i < count; i += LANES) {
            takeLeast(offers, slack, i, scratch.passedOverAbove, scratch.gathered);
        }
        for (int hop = 0; count > 0 && hop < hopCount; hop++) {
            blockPassedOver(offers, hop, scratch.passedOverAbove, scratch.gathered);
        }
    }

    private void takeLeast(int[] offers, int slack, int column, int[] passedOverAbove, int[] gathered) {
        IntVector least = IntVector.fromArray(INTS, rows, BOUNDS + column);
        IntVector leastLink = IntVector.zero(INTS);
        for (int at = column; at < hopCount * ROW; at += ROW) {
            IntVector offer = IntVector.fromArray(INTS, offers, 0, rows, FIRST_HOP + at);
            offer.intoArray(gathered, at);
            IntVector level = offer.and(~Offers.BLOCKED);
            leastLink = leastLink.blend(IntVector.fromArray(INTS, rows, FIRST_HOP + at), level.lt(least));
            least = least.min(level);
        }
        leastLink.intoArray(takenFrom, column);
        VectorMask<Integer> vacant =
                IntVector.fromArray(INTS, rows, FLOWS + column).lt(0);
        least.add(slack).blend(Integer.MAX_VALUE, vacant).intoArray(passedOverAbove, column);
    }

    /** There is no scatter instruction to count on, but most links are blocked already when a flow meets them. */
    private void blockPassedOver(int[] offers, int hop, int[] passedOverAbove, int[] gathered) {
        int links = FIRST_HOP + hop * ROW;
        for (int i = 0; i < count; i += LANES) {
            IntVector offer = IntVector.fromArray(INTS, gathered, hop * ROW + i);
            // Shifting the flag into the sign makes a blocked offer lower than any other.
            long lanes = offer.or(offer.lanewise(VectorOperators.LSHL, Integer.SIZE - 1))
                    .compare(VectorOperators.GT, IntVector.fromArray(INTS, passedOverAbove, i))
                    .toLong();
            for (; lanes != 0; lanes &= lanes - 1) {
                int column = i + Long.numberOfTrailingZeros(lanes);
                offers[rows[links + column]] = gathered[hop * ROW + column] | Offers.BLOCKED;
            }
        }
    }

    /** Fixes and drops the flows that took a bottleneck's offer, and returns how many remain. */
    int fixFlows(int[] offers, LinkLedger ledger, Scratch scratch) {
        int fixedCount = takeFixed(offers, scratch.fixed);
        ledger.fixAll(scratch.fixed, fixedCount, hopCount);
        unfixed -= fixedCount;
        if (unfixed < count - count / LEAST_VACANT_SHARE) {
            // The row of flows says which columns are vacant, so it goes last.
            for (int row = rows.length - ROW; unfixed > 0 && row >= FLOWS; row -= ROW) {
                compact(row);
            }
            Arrays.fill(rows, FLOWS + unfixed, FLOWS + count + LANES, VACANT);
            count = unfixed;
        }
        return unfixed;
    }

    private int takeFixed(int[] offers, int[] fixed) {
        int fixedCount = 0;
        for (int i = 0; i < count; i += LANES) {
            IntVector flows = IntVector.fromArray(INTS, rows, FLOWS + i);
            // The sign is set where the link is blocked or the column vacant.
            VectorMask<Integer> fixes = IntVector.fromArray(INTS, offers, 0, takenFrom, i)
                    .lanewise(VectorOperators.LSHL, Integer.SIZE - 1)
                    .or(flows)
                    .compare(VectorOperators.GE, 0);
            flows.compress(fixes).intoArray(fixed, fixedCount);
            flows.blend(VACANT, fixes).intoArray(rows, FLOWS + i);
            fixedCount += fixes.trueCount();
        }
        return fixedCount;
    }

    private void compact(int row) {
        int out = row;
        for (int i = 0; i < count; i += LANES) {
            VectorMask<Integer> kept =
                    IntVector.fromArray(INTS, rows, FLOWS + i).compare(VectorOperators.GE, 0);
            IntVector.fromArray(INTS, rows, row + i).compress(kept).intoArray(rows, out);
            out += kept.trueCount();
        }
    }
}
