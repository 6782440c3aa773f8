package org.rankwarp.internal.mpi.collective;

import org.jspecify.annotations.Nullable;

/** The arguments of a collective that decide its messages. The root is 0 where the operation has none. */
public final class CollectiveRequest {
    private final Operation operation;
    private final int memberCount;
    private final int root;
    private final long sizeBytes;
    private final int elementBytes;
    private final boolean hasUserOperator;
    private final @Nullable BlockSizes blocks;
    private final @Nullable PairSizes pairs;

    private CollectiveRequest(
            Operation operation,
            int memberCount,
            int root,
            long sizeBytes,
            int elementBytes,
            boolean hasUserOperator,
            @Nullable BlockSizes blocks,
            @Nullable PairSizes pairs) {
        if (root < 0 || root >= memberCount || (root != 0 && !operation.hasRoot()) || sizeBytes < 0) {
            throw new IllegalArgumentException(
                    operation.label() + " of " + sizeBytes + " B with root " + root + " of " + memberCount);
        }
        this.operation = operation;
        this.memberCount = memberCount;
        this.root = root;
        this.sizeBytes = sizeBytes;
        this.elementBytes = elementBytes;
        this.hasUserOperator = hasUserOperator;
        this.blocks = blocks;
        this.pairs = pairs;
    }

    /** Any operation with one size: that of the vector, or of each block where the operation has blocks. */
    public static CollectiveRequest of(Operation operation, int memberCount, int root, long sizeBytes) {
        return new CollectiveRequest(operation, memberCount, root, sizeBytes, Blocks.ELEMENT_BYTES, false, null, null);
    }

    /** A gatherv, scatterv, allgatherv or reduce_scatter. */
    public static CollectiveRequest of(Operation operation, int root, BlockSizes blocks) {
        if (!operation.isUneven() || operation == Operation.ALLTOALLV) {
            throw new IllegalArgumentException(operation.label() + " takes no size for each member");
        }
        return new CollectiveRequest(
                operation, blocks.count(), root, blocks.largestBytes(), Blocks.ELEMENT_BYTES, false, blocks, null);
    }

    public static CollectiveRequest alltoallv(PairSizes pairs) {
        return new CollectiveRequest(
                Operation.ALLTOALLV,
                pairs.memberCount(),
                0,
                pairs.largestBytes(),
                Blocks.ELEMENT_BYTES,
                false,
                null,
                pairs);
    }

    /** The same call on elements of that size instead of 8 bytes. Only SimGrid's reduce-scatter asks. */
    public CollectiveRequest withElementBytes(int bytes) {
        return new CollectiveRequest(operation, memberCount, root, sizeBytes, bytes, hasUserOperator, blocks, pairs);
    }

    /** MPICH never cuts up the vector of a reduction with a program's own operator. */
    CollectiveRequest withUserOperator(boolean isUsers) {
        return new CollectiveRequest(operation, memberCount, root, sizeBytes, elementBytes, isUsers, blocks, pairs);
    }

    boolean hasUserOperator() {
        return hasUserOperator;
    }

    int elementBytes() {
        return elementBytes;
    }

    Operation operation() {
        return operation;
    }

    int memberCount() {
        return memberCount;
    }

    int root() {
        return root;
    }

    long sizeBytes() {
        return sizeBytes;
    }

    BlockSizes blocks() {
        return blocks != null ? blocks : Blocks.equal(memberCount, sizeBytes);
    }

    PairSizes pairs() {
        return pairs != null ? pairs : Blocks.equalPairs(memberCount, sizeBytes);
    }
}
