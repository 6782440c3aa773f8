package org.rankwarp.internal.mpi.collective;

/**
 * Reductions of long vectors: a reduce-scatter that halves the data and doubles the distance in each round, and then
 * the same rounds backwards to collect the result.
 */
final class Rabenseifner {
    private Rabenseifner() {}

    static Stage allreduce(int count, long sizeBytes) {
        return new Butterfly(Fold.keepingOdd(count), sizeBytes, true);
    }

    static Stage reduce(int count, int root, long sizeBytes) {
        Butterfly scatter = new Butterfly(Fold.keepingEven(count), sizeBytes, false);
        return new Sequence(count, scatter, new Gather(scatter, root));
    }

    private static final class Butterfly extends FoldedStage {
        private final BlockSizes blocks;
        private final boolean allgathers;

        Butterfly(Fold fold, long sizeBytes, boolean allgathers) {
            super(fold, sizeBytes, allgathers ? 3 : 2, allgathers);
            this.blocks = Blocks.elements(fold.coreCount(), sizeBytes);
            this.allgathers = allgathers;
        }

        @Override
        void describeCore(int core, int index, Group group, int base, ScheduleStep step) {
            boolean scatters = index < 2 * fold.rounds();
            int round = scatters ? index >> 1 : 3 * fold.rounds() - 1 - index;
            long ownBytes = keptBytes(core, round);
            if (scatters && (index & 1) != 0) {
                step.reduce(ownBytes);
                return;
            }
            int partner = core ^ (1 << round);
            long partnerBytes = keptBytes(partner, round);
            int peer = group.member(base, fold.memberOf(partner));
            step.exchange(peer, scatters ? partnerBytes : ownBytes, peer, scatters ? ownBytes : partnerBytes);
        }

        /** What is left to a member after a round of the reduce-scatter. Its lowest bit chose the first half. */
        long keptBytes(int core, int round) {
            int length = fold.coreCount() >> (round + 1);
            int first = (Integer.reverse(core) >>> (Integer.SIZE - fold.rounds())) & -length;
            return blocks.bytesBefore(first + length) - blocks.bytesBefore(first);
        }

        @Override
        int coreMessageCount() {
            return allgathers ? 2 * fold.rounds() : fold.rounds();
        }

        @Override
        long largestCoreBytes() {
            return Math.max(keptBytes(0, 0), keptBytes(1, 0));
        }
    }

    /** A binomial gather of the blocks. A root that sat out first takes over from member 0, and gets its block. */
    private static final class Gather extends Stage {
        private final Butterfly scatter;
        private final Fold fold;
        private final int root;
        private final boolean takesOver;
        private final int rootCore;

        Gather(Butterfly scatter, int root) {
            super(scatter.count);
            this.scatter = scatter;
            this.fold = scatter.fold;
            this.root = root;
            this.takesOver = fold.sitsOut(root);
            this.rootCore = takesOver ? 0 : fold.coreOf(root);
        }

        @Override
        public int stepCount(int member) {
            if (member == root) {
                return fold.rounds() + (takesOver ? 1 : 0);
            }
            if (takesOver && member == 0) {
                return 1;
            }
            if (fold.sitsOut(member)) {
                return 0;
            }
            int sendingRound = Integer.numberOfTrailingZeros(Integer.highestOneBit(fold.coreOf(member) ^ rootCore));
            return fold.rounds() - sendingRound;
        }

        @Override
        void describe(int member, int index, Group group, int base, ScheduleStep step) {
            int lastRound = fold.rounds() - 1;
            if (takesOver && member == 0) {
                step.send(group.member(base, root), scatter.keptBytes(0, lastRound));
            } else if (takesOver && member == root && index == 0) {
                step.receive(group.member(base, 0), scatter.keptBytes(0, lastRound));
            } else if (member == root) {
                describeRound(rootCore, lastRound - (takesOver ? index - 1 : index), group, base, step);
            } else {
                describeRound(fold.coreOf(member), lastRound - index, group, base, step);
            }
        }

        private void describeRound(int core, int round, Group group, int base, ScheduleStep step) {
            int partner = core ^ (1 << round);
            int peer = group.member(base, partner == rootCore ? root : fold.memberOf(partner));
            if ((core ^ rootCore) >> round != 0) {
                step.send(peer, scatter.keptBytes(core, round));
            } else {
                step.receive(peer, scatter.keptBytes(partner, round));
            }
        }

        @Override
        public long messageCount() {
            return fold.coreCount() - (takesOver ? 0L : 1L);
        }

        @Override
        long largestBytes() {
            return scatter.largestCoreBytes();
        }
    }
}
