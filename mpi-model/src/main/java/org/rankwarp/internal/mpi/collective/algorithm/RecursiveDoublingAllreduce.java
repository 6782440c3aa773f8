package org.rankwarp.internal.mpi.collective.algorithm;

import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.collective.ScheduleStep;

/** In round k, members whose numbers in the core differ in bit k swap their whole vectors and reduce them. */
public final class RecursiveDoublingAllreduce implements Schedule {
    private final Fold fold;
    private final long sizeBytes;

    public RecursiveDoublingAllreduce(int memberCount, long sizeBytes) {
        this.fold = Fold.keepingOdd(memberCount);
        this.sizeBytes = sizeBytes;
    }

    @Override
    public int stepCount(int member) {
        if (!fold.isPaired(member)) {
            return 2 * fold.rounds();
        }
        return fold.sitsOut(member) ? 2 : 2 * fold.rounds() + 3;
    }

    @Override
    public void describeStep(int member, int index, ScheduleStep step) {
        if (!fold.isPaired(member)) {
            describeCoreStep(member, index, step);
        } else if (fold.sitsOut(member)) {
            if (index == 0) {
                step.send(member ^ 1, sizeBytes);
            } else {
                step.receive(member ^ 1, sizeBytes);
            }
        } else if (index == 0) {
            step.receive(member ^ 1, sizeBytes);
        } else if (index == 2 * fold.rounds() + 2) {
            step.send(member ^ 1, sizeBytes);
        } else {
            describeCoreStep(member, index - 2, step);
        }
    }

    private void describeCoreStep(int member, int index, ScheduleStep step) {
        if ((index & 1) != 0) {
            step.reduce(sizeBytes);
        } else {
            int partner = fold.memberOf(fold.coreOf(member) ^ (1 << (index >> 1)));
            step.send(partner, sizeBytes);
            step.receive(partner, sizeBytes);
        }
    }

    @Override
    public long messageCount() {
        return (long) fold.coreCount() * fold.rounds() + 2L * fold.pairCount();
    }

    @Override
    public long peakMessageCount() {
        return Math.min(messageCount(), fold.coreCount() + fold.pairCount());
    }

    @Override
    public long largestMessageBytes() {
        return fold.rounds() == 0 ? 0 : sizeBytes;
    }
}
