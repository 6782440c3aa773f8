package org.rankwarp.internal.mpi.collective;

/** Algorithms in which a member starts all its messages in one step. They differ in the order of posting. */
abstract class OneBatch extends Stage {
    private final long largestBytes;

    private OneBatch(int count, long largestBytes) {
        super(count);
        this.largestBytes = largestBytes;
    }

    static Stage allgather(BlockSizes blocks) {
        return new Allgather(blocks);
    }

    static Stage alltoall(PairSizes pairs) {
        return new Alltoall(pairs, true);
    }

    static Stage alltoallv(PairSizes pairs) {
        return new Alltoall(pairs, false);
    }

    static Stage scan(int count, long sizeBytes) {
        return new Scan(count, sizeBytes);
    }

    @Override
    public final int stepCount(int member) {
        return 1;
    }

    @Override
    public long messageCount() {
        return count * (count - 1L);
    }

    @Override
    public final long peakMessageCount() {
        return messageCount();
    }

    @Override
    final long largestBytes() {
        return largestBytes;
    }

    /** A send and then a receive for each peer. */
    private static final class Allgather extends OneBatch {
        private final BlockSizes blocks;

        Allgather(BlockSizes blocks) {
            super(blocks.count(), blocks.largestBytes());
            this.blocks = blocks;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            for (int peer = 0; peer < count; peer++) {
                if (peer != member) {
                    step.exchange(
                            group.member(base, peer),
                            blocks.bytesOf(member),
                            group.member(base, peer),
                            blocks.bytesOf(peer));
                }
            }
        }
    }

    /** All receives and then all sends: to peers in ascending order, or staggered by their distance. */
    private static final class Alltoall extends OneBatch {
        private final PairSizes pairs;
        private final boolean staggered;

        Alltoall(PairSizes pairs, boolean staggered) {
            super(pairs.memberCount(), pairs.largestBytes());
            this.pairs = pairs;
            this.staggered = staggered;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            for (int turn = 1; turn < count; turn++) {
                int source = staggered ? Members.after(member, turn, count) : ascending(member, turn);
                step.receive(group.member(base, source), pairs.bytes(source, member));
            }
            for (int turn = 1; turn < count; turn++) {
                int destination = staggered ? Members.before(member, turn, count) : ascending(member, turn);
                step.send(group.member(base, destination), pairs.bytes(member, destination));
            }
        }

        private static int ascending(int member, int turn) {
            return turn <= member ? turn - 1 : turn;
        }
    }

    /** Every member sends its vector to all higher ones. */
    private static final class Scan extends OneBatch {
        Scan(int count, long sizeBytes) {
            super(count, sizeBytes);
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            for (int lower = 0; lower < member; lower++) {
                step.receiveInTurn(group.member(base, lower), largestBytes());
            }
            for (int higher = member + 1; higher < count; higher++) {
                step.send(group.member(base, higher), largestBytes());
            }
        }

        @Override
        public long messageCount() {
            return count * (count - 1L) / 2;
        }
    }
}
