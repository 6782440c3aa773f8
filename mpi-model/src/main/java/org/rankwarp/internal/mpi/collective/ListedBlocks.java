package org.rankwarp.internal.mpi.collective;

import java.util.Arrays;

/** Blocks whose sizes are listed. Equal lists are equal objects, so that a repeated collective is planned once. */
public final class ListedBlocks implements BlockSizes {
    private final long[] bytesBefore;
    private long largestBytes;
    private int nonEmptyCount;

    /** Throws an ArithmeticException if the sum exceeds a long. */
    public ListedBlocks(long[] sizesBytes) {
        bytesBefore = new long[sizesBytes.length + 1];
        for (int block = 0; block < sizesBytes.length; block++) {
            bytesBefore[block + 1] = Math.addExact(bytesBefore[block], sizesBytes[block]);
            largestBytes = Math.max(largestBytes, sizesBytes[block]);
            nonEmptyCount += Long.signum(sizesBytes[block]);
        }
    }

    @Override
    public int count() {
        return bytesBefore.length - 1;
    }

    @Override
    public long bytesBefore(int block) {
        return bytesBefore[block];
    }

    @Override
    public long largestBytes() {
        return largestBytes;
    }

    @Override
    public int nonEmptyCount() {
        return nonEmptyCount;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ListedBlocks blocks && Arrays.equals(bytesBefore, blocks.bytesBefore);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytesBefore);
    }
}
