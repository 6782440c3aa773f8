package org.rankwarp.internal.mpi.collective;

/** A reduce-scatter: partners, the farthest first, each send the half of their blocks that the other's side needs. */
final class RecursiveHalving extends FoldedStage {
    private final BlockSizes blocks;

    RecursiveHalving(BlockSizes blocks) {
        super(Fold.keepingOdd(blocks.count()), blocks.totalBytes(), 2, true);
        this.blocks = blocks;
    }

    @Override
    void describeCore(int core, int index, Group group, int base, ScheduleStep step) {
        int half = fold.coreCount() >> ((index >> 1) + 1);
        if ((index & 1) != 0) {
            step.reduce(halfBytes(core, half));
            return;
        }
        int peer = group.member(base, fold.memberOf(core ^ half));
        step.exchange(peer, halfBytes(core ^ half, half), peer, halfBytes(core, half));
    }

    /** The blocks of all members for which the aligned run of that length around the core number stands. */
    private long halfBytes(int core, int half) {
        int first = core & -half;
        return blocks.bytesBefore(fold.firstMemberOf(first + half)) - blocks.bytesBefore(fold.firstMemberOf(first));
    }

    @Override
    long resultBytes(int member) {
        return blocks.bytesOf(member);
    }

    @Override
    int coreMessageCount() {
        return fold.rounds();
    }

    @Override
    long largestCoreBytes() {
        int half = fold.coreCount() / 2;
        return Math.max(halfBytes(0, half), halfBytes(half, half));
    }
}
