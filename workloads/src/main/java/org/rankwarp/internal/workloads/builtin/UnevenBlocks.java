package org.rankwarp.internal.workloads.builtin;

import org.rankwarp.internal.mpi.collective.BlockSizes;
import org.rankwarp.internal.mpi.collective.PairSizes;

/**
 * The block sizes of the uneven collectives. Ranks 2j and 2j + 1 get the mean less and plus 4/8, 3/8, 2/8, 1/8, 4/8
 * and so on of it, rounded down. An odd last rank gets the mean.
 */
final class UnevenBlocks implements BlockSizes {
    private static final int PARTS = 8;
    private static final int PERIOD = PARTS / 2;

    private final int count;
    private final long meanBytes;
    private final long totalBytes;

    UnevenBlocks(int count, long meanBytes) {
        this.count = count;
        this.meanBytes = meanBytes;
        this.totalBytes = Math.multiplyExact(meanBytes, count);
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long bytesBefore(int block) {
        if (block == count) {
            return totalBytes;
        }
        int eighths = (block & 1) * (PERIOD - (block >> 1) % PERIOD);
        return block * meanBytes - (meanBytes / PARTS * eighths + meanBytes % PARTS * eighths / PARTS);
    }

    @Override
    public long largestBytes() {
        return bytesOf(Math.min(1, count - 1));
    }

    @Override
    public int nonEmptyCount() {
        return meanBytes == 0 ? 0 : count;
    }

    /** Rank s has block (s + d) mod count for rank d, so that every rank sends and receives the same in all. */
    PairSizes asPairs() {
        return new Pairs(this);
    }

    private record Pairs(UnevenBlocks blocks) implements PairSizes {
        @Override
        public int memberCount() {
            return blocks.count;
        }

        @Override
        public long bytes(int source, int destination) {
            int wrapped = source - (blocks.count - destination);
            return blocks.bytesOf(wrapped >= 0 ? wrapped : source + destination);
        }

        @Override
        public long largestBytes() {
            return blocks.largestBytes();
        }

        @Override
        public long nonEmptyCount() {
            return blocks.nonEmptyCount() * (blocks.count - 1L);
        }
    }
}
