package org.rankwarp.internal.mpi.collective;

/** Every member sends straight to every other, to one in each of count - 1 rounds. */
final class Pairwise {
    private Pairwise() {}

    static Stage alltoall(PairSizes pairs, boolean skipsEmpty) {
        return new Alltoall(pairs, skipsEmpty);
    }

    static Stage reduceScatter(BlockSizes blocks) {
        return new ReduceScatter(blocks, true);
    }

    /** The messages of a reduce-scatter, without its reductions. */
    static Stage exchangeBlocks(BlockSizes blocks) {
        return new ReduceScatter(blocks, false);
    }

    /** On a power of two, round k pairs members by exclusive or with k. Otherwise they send k places on. */
    private static final class Alltoall extends DirectAlltoall {
        Alltoall(PairSizes pairs, boolean skipsEmpty) {
            super(pairs, skipsEmpty);
        }

        @Override
        public int stepCount(int member) {
            return count - 1;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int round = index + 1;
            boolean inPairs = Members.isPowerOfTwo(count);
            send(member, inPairs ? member ^ round : Members.after(member, round, count), group, base, step);
            receive(inPairs ? member ^ round : Members.before(member, round, count), member, group, base, step);
        }
    }

    private static final class ReduceScatter extends Stage {
        private final BlockSizes blocks;
        private final boolean reduces;

        ReduceScatter(BlockSizes blocks, boolean reduces) {
            super(blocks.count());
            this.blocks = blocks;
            this.reduces = reduces;
        }

        @Override
        public int stepCount(int member) {
            return 2 * (count - 1);
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            if ((index & 1) != 0) {
                if (reduces) {
                    step.reduce(blocks.bytesOf(member));
                }
                return;
            }
            int distance = (index >> 1) + 1;
            int destination = Members.after(member, distance, count);
            step.exchange(
                    group.member(base, destination),
                    blocks.bytesOf(destination),
                    group.member(base, Members.before(member, distance, count)),
                    blocks.bytesOf(member));
        }

        @Override
        long stepBound() {
            return 2 * (count - 1L);
        }

        @Override
        public long messageCount() {
            return count * (count - 1L);
        }

        @Override
        long largestBytes() {
            return blocks.largestBytes();
        }
    }
}
