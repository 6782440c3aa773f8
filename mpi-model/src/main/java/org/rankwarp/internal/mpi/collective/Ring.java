package org.rankwarp.internal.mpi.collective;

/** Blocks travel around the ring of members, one place in each of count - 1 rounds. */
final class Ring extends Stage {
    private final BlockSizes blocks;
    private final int origin;

    /** 1 if a reduction follows each round, else 0. */
    private final int reductions;

    private Ring(BlockSizes blocks, int origin, boolean reduces) {
        super(blocks.count());
        this.blocks = blocks;
        this.origin = origin;
        this.reductions = reduces ? 1 : 0;
    }

    /** The member {@code origin} has block 0, and the others follow around the ring. */
    static Stage allgather(BlockSizes blocks, int origin) {
        return new Ring(blocks, origin, false);
    }

    /** Each block starts just after the member that gets it. */
    static Stage reduceScatter(BlockSizes blocks) {
        return new Ring(blocks, 1, true);
    }

    static Stage allreduce(int count, long sizeBytes) {
        BlockSizes blocks = Blocks.elements(count, sizeBytes);
        return new Sequence(count, reduceScatter(blocks), allgather(blocks, 0));
    }

    @Override
    public int stepCount(int member) {
        return (count - 1) << reductions;
    }

    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        int sentBlock = Members.before(Members.before(member, origin, count), index >> reductions, count);
        long receivedBytes = blocks.bytesOf(Members.before(sentBlock, 1, count));
        if ((index & reductions) != 0) {
            step.reduce(receivedBytes);
        } else {
            step.exchange(
                    group.member(base, Members.after(member, 1, count)),
                    blocks.bytesOf(sentBlock),
                    group.member(base, Members.before(member, 1, count)),
                    receivedBytes);
        }
    }

    @Override
    long stepBound() {
        return (count - 1L) << reductions;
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
