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
 * and then a row of links for each hop. Entries beyond the count are stale but valid links, and are masked out.
 */
final class FlowTile {
    /** The offers that a tile gathers stay in the first-level cache between the two passes over them. */
    private static final int CAPACITY = 512;

    private static final int LANES = INTS.length();

    /** A vector longer than a row: compaction stores whole vectors, and rows must not share cache sets. */
    private static final int ROW = CAPACITY + LANES;

    private static final int FLOWS = 0;
    private static final int BOUNDS = ROW;
    private static final int FIRST_HOP = 2 * ROW;

    final int hopCount;

    @Nullable
    FlowTile nextSpare;

    private final int[] rows;

    /** Per flow: the link whose offer it took, or link 0 if it took its own bound. */
    private final int[] takenFrom = new int[CAPACITY];

    private int count;

    FlowTile(int hopCount) {
        this.hopCount = hopCount;
        this.rows = new int[FIRST_HOP + hopCount * ROW];
    }

    /** Working space that a thread's tiles share. */
    static final class Scratch {
        private final int[] least = new int[CAPACITY];
        private final int[] keep = new int[CAPACITY];
        private int[] gathered = {};
    }

    void clear() {
        count = 0;
    }

    boolean isFull() {
        return count == CAPACITY;
    }

    void add(SharingProblem problem, int flow) {
        int column = count++;
        rows[FLOWS + column] = flow;
        rows[BOUNDS + column] = problem.boundOffer(flow);
        int route = problem.routeOf(flow);
        for (int hop = 0; hop < hopCount; hop++) {
            rows[FIRST_HOP + hop * ROW + column] = problem.link(route, hop);
        }
    }

    void takeOffers(int[] offers, int slack, Scratch scratch) {
        if (count == 0) {
            return;
        }
        if (scratch.gathered.length < hopCount * ROW) {
            scratch.gathered = new int[hopCount * ROW];
        }
        int padded = INTS.loopBound(count + LANES - 1);
        System.arraycopy(rows, BOUNDS, scratch.least, 0, padded);
        Arrays.fill(takenFrom, 0, padded, 0);
        for (int hop = 0; hop < hopCount; hop++) {
            takeLesser(offers, hop, scratch.least, scratch.gathered);
        }
        // The lanes past the last flow must block no link.
        Arrays.fill(scratch.least, count, padded, Offers.HIGHEST);
        for (int hop = 0; hop < hopCount; hop++) {
            blockPassedOver(offers, slack, hop, scratch.least, scratch.gathered);
        }
    }

    private void takeLesser(int[] offers, int hop, int[] least, int[] gathered) {
        int links = FIRST_HOP + hop * ROW;
        for (int i = 0; i < count; i += LANES) {
            IntVector offer = IntVector.fromArray(INTS, offers, 0, rows, links + i);
            offer.intoArray(gathered, hop * ROW + i);
            IntVector level = offer.and(~Offers.BLOCKED);
            IntVector leastSoFar = IntVector.fromArray(INTS, least, i);
            IntVector.fromArray(INTS, takenFrom, i)
                    .blend(IntVector.fromArray(INTS, rows, links + i), level.lt(leastSoFar))
                    .intoArray(takenFrom, i);
            level.min(leastSoFar).intoArray(least, i);
        }
    }

    /** There is no scatter instruction to count on, but most links are blocked already when a flow meets them. */
    private void blockPassedOver(int[] offers, int slack, int hop, int[] least, int[] gathered) {
        int links = FIRST_HOP + hop * ROW;
        for (int i = 0; i < count; i += LANES) {
            IntVector offer = IntVector.fromArray(INTS, gathered, hop * ROW + i);
            // Shifting the flag into the sign makes a blocked offer lower than any other.
            long lanes = offer.or(offer.lanewise(VectorOperators.LSHL, Integer.SIZE - 1))
                    .compare(
                            VectorOperators.GT,
                            IntVector.fromArray(INTS, least, i).add(slack))
                    .toLong();
            for (; lanes != 0; lanes &= lanes - 1) {
                int column = i + Long.numberOfTrailingZeros(lanes);
                offers[rows[links + column]] = gathered[hop * ROW + column] | Offers.BLOCKED;
            }
        }
    }

    /** Fixes and drops the flows that took a bottleneck's offer, and returns how many remain. */
    int fixFlows(int[] offers, LinkLedger ledger, Scratch scratch) {
        if (count == 0) {
            return 0;
        }
        int firstFixed = findFixed(offers, scratch.keep);
        if (firstFixed >= count) {
            return count;
        }
        int remaining = count;
        for (int column = firstFixed; column < count; column++) {
            if (scratch.keep[column] == 0) {
                ledger.fix(rows[FLOWS + column]);
                remaining--;
            }
        }
        for (int row = 0; remaining > 0 && row < rows.length; row += ROW) {
            compact(row, INTS.loopBound(firstFixed), scratch.keep);
        }
        count = remaining;
        return remaining;
    }

    private int findFixed(int[] offers, int[] keep) {
        int firstFixed = Integer.MAX_VALUE;
        for (int i = 0; i < count; i += LANES) {
            IntVector blocked =
                    IntVector.fromArray(INTS, offers, 0, takenFrom, i).and(Offers.BLOCKED);
            blocked.intoArray(keep, i);
            long fixed = blocked.eq(0).toLong();
            firstFixed = Math.min(firstFixed, fixed == 0 ? firstFixed : i + Long.numberOfTrailingZeros(fixed));
        }
        return firstFixed;
    }

    private void compact(int row, int from, int[] keep) {
        int out = row + from;
        for (int i = from; i < count; i += LANES) {
            VectorMask<Integer> kept = IntVector.fromArray(INTS, keep, i).compare(VectorOperators.NE, 0);
            IntVector.fromArray(INTS, rows, row + i).compress(kept).intoArray(rows, out);
            out += kept.trueCount();
        }
    }
}
