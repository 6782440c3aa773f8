package org.rankwarp.internal.mpi.collective;

/** Bruck's algorithms: one message over a distance of 2^k in round k, for any count of members. */
final class Bruck {
    private Bruck() {}

    static Stage allgather(BlockSizes blocks) {
        return new Allgather(blocks);
    }

    static Stage alltoall(int count, long blockBytes) {
        return new Alltoall(count, blockBytes);
    }

    private abstract static class Rounds extends Stage {
        Rounds(int count) {
            super(count);
        }

        @Override
        public final int stepCount(int member) {
            return Members.rounds(count);
        }

        @Override
        public final long messageCount() {
            return (long) count * Members.rounds(count);
        }
    }

    /** A member has a run of blocks that starts with its own, and sends back as many as are still lacking there. */
    private static final class Allgather extends Rounds {
        private final BlockSizes blocks;

        Allgather(BlockSizes blocks) {
            super(blocks.count());
            this.blocks = blocks;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int distance = 1 << index;
            int length = Math.min(distance, count - distance);
            int source = Members.after(member, distance, count);
            step.exchange(
                    group.member(base, Members.before(member, distance, count)),
                    blocks.runBytes(member, length),
                    group.member(base, source),
                    blocks.runBytes(source, length));
        }

        @Override
        long largestBytes() {
            int lastDistance = Integer.highestOneBit(count - 1);
            int length = Math.max(lastDistance / 2, count - lastDistance);
            return blocks.largestBytes() > blocks.totalBytes() / length
                    ? blocks.totalBytes()
                    : blocks.largestBytes() * length;
        }
    }

    /** In round k a member sends on every block whose distance from source to destination has bit k set. */
    private static final class Alltoall extends Rounds {
        private final long[] roundBytes;

        Alltoall(int count, long blockBytes) {
            super(count);
            this.roundBytes = new long[Members.rounds(count)];
            for (int round = 0; round < roundBytes.length; round++) {
                roundBytes[round] = Math.multiplyExact(blockBytes, Members.countWithBit(count, round));
            }
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            step.exchange(
                    group.member(base, Members.after(member, 1 << index, count)),
                    roundBytes[index],
                    group.member(base, Members.before(member, 1 << index, count)),
                    roundBytes[index]);
        }

        @Override
        long largestBytes() {
            // No bit is set in more numbers than the lowest.
            return roundBytes[0];
        }
    }
}
