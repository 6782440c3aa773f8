package org.rankwarp.internal.mpi.collective;

import org.rankwarp.internal.hardware.placement.Placement;

/** The ways in which the algorithms cut data into blocks. */
final class Blocks {
    /** The size of an element, wherever MPICH counts elements. */
    static final int ELEMENT_BYTES = 8;

    private Blocks() {}

    static BlockSizes equal(int count, long blockBytes) {
        return new Chunks(count, blockBytes, Math.multiplyExact(blockBytes, count), blockBytes == 0 ? 0 : count);
    }

    /** Blocks of {@code totalBytes / count}, rounded up, for as long as the bytes last. */
    static BlockSizes chunks(int count, long totalBytes) {
        long chunkBytes = Math.ceilDiv(totalBytes, count);
        return new Chunks(
                count, chunkBytes, totalBytes, chunkBytes == 0 ? 0 : (int) Math.ceilDiv(totalBytes, chunkBytes));
    }

    /** Whole elements, one more in each of the first blocks. Bytes that fill no element go to the last block. */
    static BlockSizes elements(int count, long totalBytes) {
        long elementCount = totalBytes / ELEMENT_BYTES;
        return new Elements(count, elementCount / count, (int) (elementCount % count), totalBytes);
    }

    /** For each host, the equal blocks of its ranks together. */
    static BlockSizes perHost(Placement placement, long rankBytes) {
        return new Hosts(placement, rankBytes, Math.multiplyExact(rankBytes, placement.rankCount()));
    }

    static PairSizes equalPairs(int memberCount, long blockBytes) {
        return new EqualPairs(memberCount, blockBytes);
    }

    private record Chunks(int count, long largestBytes, long totalBytes, int nonEmptyCount) implements BlockSizes {
        @Override
        public long bytesBefore(int block) {
            return block < nonEmptyCount ? block * largestBytes : totalBytes;
        }
    }

    private record Elements(int count, long leastElements, int longerCount, long totalBytes) implements BlockSizes {
        @Override
        public long bytesBefore(int block) {
            return block == count ? totalBytes : ELEMENT_BYTES * (leastElements * block + Math.min(block, longerCount));
        }

        @Override
        public long largestBytes() {
            return Math.max(bytesOf(0), bytesOf(count - 1));
        }

        @Override
        public int nonEmptyCount() {
            return leastElements > 0 ? count : longerCount + Long.signum(totalBytes % ELEMENT_BYTES);
        }
    }

    private record Hosts(Placement placement, long rankBytes, long totalBytes) implements BlockSizes {
        @Override
        public int count() {
            return placement.hostCount();
        }

        @Override
        public long bytesBefore(int block) {
            return rankBytes * placement.firstSlotOf(block);
        }

        @Override
        public long largestBytes() {
            return rankBytes * placement.mostRanksPerHost();
        }

        @Override
        public int nonEmptyCount() {
            return rankBytes == 0 ? 0 : count();
        }
    }

    private record EqualPairs(int memberCount, long largestBytes) implements PairSizes {
        @Override
        public long bytes(int source, int destination) {
            return largestBytes;
        }

        @Override
        public long nonEmptyCount() {
            return largestBytes == 0 ? 0 : memberCount * (memberCount - 1L);
        }
    }
}
