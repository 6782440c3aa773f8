package org.rankwarp.internal.mpi.collective;

/** An alltoall in batches of distances: a member sends that many places back and receives from that many on. */
final class Scattered extends DirectAlltoall {
    /** The default of MPICH's MPIR_CVAR_ALLTOALL_THROTTLE. */
    static final int MPICH_BATCH = 32;

    private final int batch;

    Scattered(PairSizes pairs, boolean skipsEmpty, int batch) {
        super(pairs, skipsEmpty);
        this.batch = batch;
    }

    @Override
    public int stepCount(int member) {
        return Math.ceilDiv(count, batch);
    }

    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        int start = index * batch;
        int limit = start + Math.min(batch, count - start);
        // Distance 0, the member's own block, takes a place in the first batch but is no message.
        int first = Math.max(1, start);
        for (int distance = first; distance < limit; distance++) {
            send(member, Members.before(member, distance, count), group, base, step);
        }
        for (int distance = first; distance < limit; distance++) {
            receive(Members.after(member, distance, count), member, group, base, step);
        }
    }

    @Override
    public long peakMessageCount() {
        return Math.min(messageCount(), (long) count * batch);
    }
}
