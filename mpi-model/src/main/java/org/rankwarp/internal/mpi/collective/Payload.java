package org.rankwarp.internal.mpi.collective;

import org.jspecify.annotations.Nullable;

/**
 * What a rooted algorithm moves on behalf of some members: one buffer however many they are, or the block of each.
 * Members are given by their distance after the root.
 */
final class Payload {
    private final long wholeBytes;
    private final @Nullable BlockSizes blocks;
    private final int rootBlock;

    private Payload(long wholeBytes, @Nullable BlockSizes blocks, int rootBlock) {
        this.wholeBytes = wholeBytes;
        this.blocks = blocks;
        this.rootBlock = rootBlock;
    }

    static Payload whole(long sizeBytes) {
        return new Payload(sizeBytes, null, 0);
    }

    static Payload blocks(BlockSizes blocks, int rootBlock) {
        return new Payload(0, blocks, rootBlock);
    }

    long bytes(int firstDistance, int length) {
        if (blocks == null) {
            return wholeBytes;
        }
        return blocks.runBytes(Members.after(rootBlock, firstDistance, blocks.count()), length);
    }

    /** The most for a single member. */
    long largestSingleBytes() {
        return blocks == null ? wholeBytes : blocks.largestBytes();
    }
}
