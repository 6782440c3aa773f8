package org.rankwarp.internal.mpi.collective;

/** In round k, members whose numbers differ in bit k swap all that they have. */
final class RecursiveDoubling {
    private RecursiveDoubling() {}

    static Stage allreduce(int count, long sizeBytes) {
        return new Allreduce(count, sizeBytes, true);
    }

    static Stage barrier(int count, long sizeBytes) {
        return new Allreduce(count, sizeBytes, false);
    }

    /** The member {@code origin} has block 0, and the others follow around the ring. */
    static Stage allgather(BlockSizes blocks, int origin) {
        return new Allgather(blocks, origin);
    }

    static Stage scan(int count, long sizeBytes, boolean inclusive) {
        return new Scan(count, sizeBytes, inclusive);
    }

    private static final class Allreduce extends FoldedStage {
        /** 1 if a reduction follows each exchange, else 0. */
        private final int reductions;

        Allreduce(int count, long sizeBytes, boolean reduces) {
            super(Fold.keepingOdd(count), sizeBytes, reduces ? 2 : 1, true);
            this.reductions = reduces ? 1 : 0;
        }

        @Override
        void describeCore(int core, int index, Group group, int base, ScheduleStep step) {
            if ((index & reductions) != 0) {
                step.reduce(vectorBytes);
                return;
            }
            int partner = group.member(base, fold.memberOf(core ^ (1 << (index >> reductions))));
            step.exchange(partner, vectorBytes, partner, vectorBytes);
        }

        @Override
        int skipCoreReduction(int index) {
            return index + (index & reductions);
        }

        @Override
        void describeFoldReduction(ScheduleStep step) {
            if (reductions != 0) {
                step.reduce(vectorBytes);
            }
        }

        @Override
        int coreMessageCount() {
            return fold.rounds();
        }

        @Override
        long largestCoreBytes() {
            return vectorBytes;
        }
    }

    /**
     * Where the count cuts the upper half of a round's group short, only some of the lower half have a partner. They
     * relay what they got to the rest, by recursive halving, in as many more steps as the round's number.
     */
    private static final class Allgather extends Stage {
        private final BlockSizes blocks;
        private final int origin;

        Allgather(BlockSizes blocks, int origin) {
            super(blocks.count());
            this.blocks = blocks;
            this.origin = origin;
        }

        @Override
        public int stepCount(int member) {
            int steps = Members.rounds(count);
            if (!Members.isPowerOfTwo(count)) {
                int position = Members.before(member, origin, count);
                for (int round = Members.rounds(count) - 1; round > 0; round--) {
                    steps += relaySteps(position, round);
                }
            }
            return steps;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int position = Members.before(member, origin, count);
            int round = Members.isPowerOfTwo(count) ? index : 0;
            int rest = index - round;
            while (rest > relaySteps(position, round)) {
                rest -= 1 + relaySteps(position, round);
                round++;
            }
            int half = 1 << round;
            int partner = position ^ half;
            if (rest > 0) {
                relay(position, half, half >> rest, group, base, step);
            } else if (partner < count) {
                int peer = group.member(base, Members.after(origin, partner, count));
                step.exchange(peer, halfBytes(position, half), peer, halfBytes(partner, half));
            }
        }

        private int relaySteps(int position, int round) {
            int half = 1 << round;
            int upperCount = count - ((position | half) & -half);
            return (position & half) == 0 && upperCount > 0 && upperCount < half ? round : 0;
        }

        private void relay(int position, int half, int distance, Group group, int base, ScheduleStep step) {
            int upperFirst = (position | half) & -half;
            int servedCount = count - upperFirst;
            int lowerOffset = position & (distance - 1);
            if (lowerOffset >= servedCount || lowerOffset + distance < servedCount) {
                return;
            }
            int peer = group.member(base, Members.after(origin, position ^ distance, count));
            if ((position & distance) == 0) {
                step.send(peer, halfBytes(upperFirst, half));
            } else {
                step.receive(peer, halfBytes(upperFirst, half));
            }
        }

        /** The blocks of the aligned run of that length around the position. */
        private long halfBytes(int position, int half) {
            int first = position & -half;
            return blocks.bytesBefore(first + Math.min(half, count - first)) - blocks.bytesBefore(first);
        }

        @Override
        public long messageCount() {
            long messages = 0;
            for (int round = 0; round < Members.rounds(count); round++) {
                // Each member receives once, unless its group has no upper half at all.
                long lastGroupCount = count % (2L << round);
                messages += lastGroupCount > 1L << round ? count : count - lastGroupCount;
            }
            return messages;
        }

        @Override
        long largestBytes() {
            int half = Integer.highestOneBit(count - 1);
            return Math.max(halfBytes(0, half), halfBytes(half, half));
        }
    }

    /** A member keeps its group's sum and its own prefix, and so reduces twice what comes from below. */
    private static final class Scan extends Stage {
        private final long sizeBytes;
        private final long twiceBytes;
        private final boolean inclusive;

        Scan(int count, long sizeBytes, boolean inclusive) {
            super(count);
            this.sizeBytes = sizeBytes;
            this.twiceBytes = Math.multiplyExact(sizeBytes, 2);
            this.inclusive = inclusive;
        }

        @Override
        public int stepCount(int member) {
            return 2 * Members.rounds(count);
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int distance = 1 << (index >> 1);
            int partner = member ^ distance;
            if (partner >= count) {
                return;
            }
            if ((index & 1) == 0) {
                int peer = group.member(base, partner);
                step.exchange(peer, sizeBytes, peer, sizeBytes);
            } else {
                // An exclusive prefix starts as a copy of the first value from below.
                boolean addsToPrefix = partner < member && (inclusive || distance != Integer.lowestOneBit(member));
                step.reduce(addsToPrefix ? twiceBytes : sizeBytes);
            }
        }

        @Override
        public long messageCount() {
            long messages = 0;
            for (int round = 0; round < Members.rounds(count); round++) {
                messages += 2 * Members.countWithBit(count, round);
            }
            return messages;
        }

        @Override
        long largestBytes() {
            return sizeBytes;
        }
    }
}
