package org.rankwarp.internal.mpi.collective;

/** Algorithms without a tree: the root deals with every member itself, or each member with its successor. */
final class Linear {
    private Linear() {}

    static Stage bcast(int count, int root, long sizeBytes) {
        return new Star(count, root, Payload.whole(sizeBytes), count - 1, Role.SEND);
    }

    static Stage reduce(int count, int root, long sizeBytes) {
        return new Reduce(count, root, sizeBytes);
    }

    /** Tells member 0 that all have arrived. */
    static Stage signal(int count, long sizeBytes) {
        return new Star(count, 0, Payload.whole(sizeBytes), count - 1, Role.RECEIVE_BLOCKING_SENDS);
    }

    /** Brings every member's vector to the root at once, and combines none. */
    static Stage collect(int count, int root, long sizeBytes) {
        return new Star(count, root, Payload.whole(sizeBytes), count - 1, Role.RECEIVE);
    }

    static Stage gather(int root, BlockSizes blocks, boolean skipsEmpty) {
        return star(root, blocks, skipsEmpty, Role.RECEIVE);
    }

    static Stage scatter(int root, BlockSizes blocks, boolean skipsEmpty) {
        return star(root, blocks, skipsEmpty, Role.SEND);
    }

    static Stage scan(int count, long sizeBytes, boolean inclusive) {
        return new Chain(count, sizeBytes, inclusive);
    }

    private static Stage star(int root, BlockSizes blocks, boolean skipsEmpty, Role rootRole) {
        int messages = skipsEmpty ? blocks.nonEmptyCount() - Long.signum(blocks.bytesOf(root)) : blocks.count() - 1;
        return new Star(blocks.count(), root, Payload.blocks(blocks, root), messages, rootRole);
    }

    private enum Role {
        SEND,
        RECEIVE,
        RECEIVE_BLOCKING_SENDS
    }

    /** The root starts all its messages in one step. */
    private static final class Star extends Stage {
        private final int root;
        private final Payload payload;
        private final int messageCount;
        private final boolean rootSends;
        private final boolean sendsBlock;

        Star(int count, int root, Payload payload, int messageCount, Role rootRole) {
            super(count);
            this.root = root;
            this.payload = payload;
            this.messageCount = messageCount;
            this.rootSends = rootRole == Role.SEND;
            this.sendsBlock = rootRole == Role.RECEIVE_BLOCKING_SENDS;
        }

        @Override
        public int stepCount(int member) {
            return 1;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            if (member != root) {
                transfer(member, !rootSends, group.member(base, root), step);
                return;
            }
            for (int leaf = 0; leaf < count; leaf++) {
                if (leaf != root) {
                    transfer(leaf, rootSends, group.member(base, leaf), step);
                }
            }
        }

        private void transfer(int leaf, boolean sends, int peer, ScheduleStep step) {
            long sizeBytes = payload.bytes(Members.before(leaf, root, count), 1);
            if (sizeBytes == 0 && messageCount < count - 1) {
                return;
            }
            if (sends && sendsBlock) {
                step.sendBlocking(peer, sizeBytes);
            } else if (sends) {
                step.send(peer, sizeBytes);
            } else {
                step.receive(peer, sizeBytes);
            }
        }

        @Override
        public long messageCount() {
            return messageCount;
        }

        @Override
        long largestBytes() {
            return payload.largestSingleBytes();
        }
    }

    /** The root receives and reduces one vector after another, since it has room for only one. */
    private static final class Reduce extends Stage {
        private final int root;
        private final long sizeBytes;

        Reduce(int count, int root, long sizeBytes) {
            super(count);
            this.root = root;
            this.sizeBytes = sizeBytes;
        }

        @Override
        public int stepCount(int member) {
            return member == root ? 2 * (count - 1) : 1;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            if (member != root) {
                step.send(group.member(base, root), sizeBytes);
            } else if ((index & 1) == 0) {
                step.receive(group.member(base, Members.after(root, (index >> 1) + 1, count)), sizeBytes);
            } else {
                step.reduce(sizeBytes);
            }
        }

        @Override
        long stepBound() {
            return Math.max(1, 2 * (count - 1L));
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

    /** Each member receives the prefix, adds its own vector and passes the sum on. */
    private static final class Chain extends Stage {
        private final long sizeBytes;
        private final boolean inclusive;

        Chain(int count, long sizeBytes, boolean inclusive) {
            super(count);
            this.sizeBytes = sizeBytes;
            this.inclusive = inclusive;
        }

        @Override
        public int stepCount(int member) {
            if (member == 0) {
                return Math.min(1, count - 1);
            }
            if (member == count - 1) {
                return inclusive ? 2 : 1;
            }
            return 3;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            if (member == 0 || index == 2) {
                step.send(group.member(base, member + 1), sizeBytes);
            } else if (index == 0) {
                step.receive(group.member(base, member - 1), sizeBytes);
            } else {
                step.reduce(sizeBytes);
            }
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
