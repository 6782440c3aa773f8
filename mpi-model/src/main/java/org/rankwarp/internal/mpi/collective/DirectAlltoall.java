package org.rankwarp.internal.mpi.collective;

/** An alltoall in which each block is one message from its source to its destination. */
abstract class DirectAlltoall extends Stage {
    private final PairSizes pairs;
    private final boolean skipsEmpty;

    DirectAlltoall(PairSizes pairs, boolean skipsEmpty) {
        super(pairs.memberCount());
        this.pairs = pairs;
        this.skipsEmpty = skipsEmpty;
    }

    final void send(int source, int destination, Group group, int base, ScheduleStep step) {
        long sizeBytes = pairs.bytes(source, destination);
        if (sizeBytes > 0 || !skipsEmpty) {
            step.send(group.member(base, destination), sizeBytes);
        }
    }

    final void receive(int source, int destination, Group group, int base, ScheduleStep step) {
        long sizeBytes = pairs.bytes(source, destination);
        if (sizeBytes > 0 || !skipsEmpty) {
            step.receive(group.member(base, source), sizeBytes);
        }
    }

    @Override
    final long stepBound() {
        return count;
    }

    @Override
    public final long messageCount() {
        return skipsEmpty ? pairs.nonEmptyCount() : count * (count - 1L);
    }

    @Override
    final long largestBytes() {
        return pairs.largestBytes();
    }
}
