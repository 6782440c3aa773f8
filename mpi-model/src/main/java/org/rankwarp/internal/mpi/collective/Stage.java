package org.rankwarp.internal.mpi.collective;

/** A schedule that can also be one part of a larger one, and run on a part of the communicator. */
abstract class Stage implements Schedule {
    /** More than the steps of any logarithmic algorithm. */
    private static final int FEW_STEPS = 512;

    /** The stage's own members, numbered from 0. */
    final int count;

    Stage(int count) {
        this.count = count;
    }

    /** Describes a step, with every peer translated by {@code group.member(base, peer)}. */
    abstract void describe(int member, int index, Group group, int base, ScheduleStep step);

    /** The largest message, given that there is one. */
    abstract long largestBytes();

    /** No member has more steps. {@link #stepCount} is valid only if this fits an int. */
    long stepBound() {
        return FEW_STEPS;
    }

    @Override
    public final void describeStep(int member, int index, ScheduleStep step) {
        describe(member, index, Group.ALL, 0, step);
    }

    @Override
    public long peakMessageCount() {
        return Math.min(messageCount(), count);
    }

    @Override
    public final long largestMessageBytes() {
        return messageCount() == 0 ? 0 : largestBytes();
    }
}
