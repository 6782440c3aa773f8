package org.rankwarp.internal.mpi.collective;

/** The sizes of a collective's blocks, one for each member. All methods should take constant time. */
public interface BlockSizes {
    int count();

    /** The sum of all earlier blocks; for {@code count()}, the sum of all. */
    long bytesBefore(int block);

    long largestBytes();

    /** How many blocks have at least one byte. */
    int nonEmptyCount();

    default long bytesOf(int block) {
        return bytesBefore(block + 1) - bytesBefore(block);
    }

    default long totalBytes() {
        return bytesBefore(count());
    }

    /** The sum of {@code length} blocks from {@code first} on, where block 0 follows the last. */
    default long runBytes(int first, int length) {
        int untilEnd = count() - first;
        if (length <= untilEnd) {
            return bytesBefore(first + length) - bytesBefore(first);
        }
        return totalBytes() - bytesBefore(first) + bytesBefore(length - untilEnd);
    }
}
