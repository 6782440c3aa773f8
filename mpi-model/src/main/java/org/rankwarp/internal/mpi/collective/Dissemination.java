package org.rankwarp.internal.mpi.collective;

/** A barrier: in round k each member signals the one 2^k places on, and waits for the one 2^k places back. */
final class Dissemination extends Stage {
    private final long sizeBytes;

    Dissemination(int count, long sizeBytes) {
        super(count);
        this.sizeBytes = sizeBytes;
    }

    @Override
    public int stepCount(int member) {
        return Members.rounds(count);
    }

    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        step.exchange(
                group.member(base, Members.after(member, 1 << index, count)),
                sizeBytes,
                group.member(base, Members.before(member, 1 << index, count)),
                sizeBytes);
    }

    @Override
    public long messageCount() {
        return (long) count * Members.rounds(count);
    }

    @Override
    long largestBytes() {
        return sizeBytes;
    }
}
