package org.rankwarp.internal.mpi.collective;

/**
 * Binomial trees. In MPICH's, with members counted from the root, clearing a member's lowest bit gives its parent, so
 * that a subtree is a run of consecutive members.
 */
final class Binomial {
    private Binomial() {}

    static Stage bcast(int count, int root, long sizeBytes) {
        return new Down(count, root, count, Payload.whole(sizeBytes));
    }

    static Stage scatter(int root, BlockSizes blocks) {
        return new Down(blocks.count(), root, blocks.count(), Payload.blocks(blocks, root));
    }

    /** The first half of a long broadcast. The root has chunk 0, and members whose chunk is empty take no part. */
    static Stage scatterChunks(int root, BlockSizes chunks) {
        return new Down(chunks.count(), root, Math.max(1, chunks.nonEmptyCount()), Payload.blocks(chunks, 0));
    }

    static Stage reduce(int count, int root, long sizeBytes) {
        return new Up(count, root, Payload.whole(sizeBytes), true);
    }

    static Stage gather(int root, BlockSizes blocks) {
        return new Up(blocks.count(), root, Payload.blocks(blocks, root), false);
    }

    /** Tells member 0 that all have arrived. */
    static Stage signal(int count, long sizeBytes) {
        return new Up(count, 0, Payload.whole(sizeBytes), false);
    }

    /** LogGOPSim's tree: clearing the highest bit gives the parent, and all sends start at once, the nearest first. */
    static Stage doublingBcast(int count, int root, long sizeBytes) {
        return new Doubling(count, root, sizeBytes);
    }

    private abstract static class Tree extends Stage {
        final int root;
        final int nodeCount;
        private final Payload payload;

        Tree(int count, int root, int nodeCount, Payload payload) {
            super(count);
            this.root = root;
            this.nodeCount = nodeCount;
            this.payload = payload;
        }

        /** Of two messages in a row on a path, the second waits for the first; so the leaves' are the most. */
        @Override
        public final long peakMessageCount() {
            return Math.min(messageCount(), Math.ceilDiv(nodeCount, 2));
        }

        final int subtreeSize(int node) {
            return node == 0 ? nodeCount : Math.min(Integer.lowestOneBit(node), nodeCount - node);
        }

        final int childCount(int node) {
            return Members.rounds(subtreeSize(node));
        }

        /** The size of the message between the node and its parent. */
        final long edgeBytes(int node) {
            return payload.bytes(node, subtreeSize(node));
        }

        final int memberOf(int node) {
            return Members.after(root, node, count);
        }

        @Override
        public final long messageCount() {
            return nodeCount - 1L;
        }

        @Override
        final long largestBytes() {
            long largestBytes = 0;
            for (int child = 0; child < childCount(0); child++) {
                largestBytes = Math.max(largestBytes, edgeBytes(1 << child));
            }
            return largestBytes;
        }
    }

    /** Receives from the parent, then sends to one child after another, the farthest first. */
    private static final class Down extends Tree {
        Down(int count, int root, int nodeCount, Payload payload) {
            super(count, root, nodeCount, payload);
        }

        @Override
        public int stepCount(int member) {
            int node = Members.before(member, root, count);
            return node < nodeCount ? Integer.signum(node) + childCount(node) : 0;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int node = Members.before(member, root, count);
            int sent = index - Integer.signum(node);
            if (sent < 0) {
                step.receive(group.member(base, memberOf(node & (node - 1))), edgeBytes(node));
            } else {
                int child = node + (1 << (childCount(node) - 1 - sent));
                step.sendBlocking(group.member(base, memberOf(child)), edgeBytes(child));
            }
        }
    }

    /** Receives from one child after another, the nearest first, then sends to the parent. */
    private static final class Up extends Tree {
        /** 1 if a reduction follows each receive, else 0. */
        private final int reductions;

        Up(int count, int root, Payload payload, boolean reduces) {
            super(count, root, count, payload);
            this.reductions = reduces ? 1 : 0;
        }

        @Override
        public int stepCount(int member) {
            int node = Members.before(member, root, count);
            return (childCount(node) << reductions) + Integer.signum(node);
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int node = Members.before(member, root, count);
            int received = index >> reductions;
            if (received == childCount(node)) {
                step.send(group.member(base, memberOf(node & (node - 1))), edgeBytes(node));
                return;
            }
            int child = node + (1 << received);
            if ((index & reductions) == 0) {
                step.receive(group.member(base, memberOf(child)), edgeBytes(child));
            } else {
                step.reduce(edgeBytes(child));
            }
        }
    }

    private static final class Doubling extends Stage {
        private final int root;
        private final long sizeBytes;

        Doubling(int count, int root, long sizeBytes) {
            super(count);
            this.root = root;
            this.sizeBytes = sizeBytes;
        }

        @Override
        public int stepCount(int member) {
            int node = Members.before(member, root, count);
            return Integer.signum(node) + (node + nearestChildDistance(node) < count ? 1 : 0);
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int node = Members.before(member, root, count);
            if (node != 0 && index == 0) {
                step.receive(group.member(base, Members.before(member, Integer.highestOneBit(node), count)), sizeBytes);
                return;
            }
            for (long distance = nearestChildDistance(node); node + distance < count; distance *= 2) {
                step.send(group.member(base, Members.after(member, (int) distance, count)), sizeBytes);
            }
        }

        private static long nearestChildDistance(int node) {
            return Math.max(1, 2L * Integer.highestOneBit(node));
        }

        @Override
        public long messageCount() {
            return count - 1L;
        }

        @Override
        long largestBytes() {
            return sizeBytes;
        }
    }
}
