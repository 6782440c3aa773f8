package org.rankwarp.internal.mpi.collective;

/** Stages on the same members. A member begins one when it has finished the one before, whatever others do. */
final class Sequence extends Stage {
    private final Stage[] stages;

    Sequence(int count, Stage... stages) {
        super(count);
        this.stages = stages;
    }

    @Override
    public int stepCount(int member) {
        int steps = 0;
        for (Stage stage : stages) {
            steps += stage.stepCount(member);
        }
        return steps;
    }

    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        int rest = index;
        for (Stage stage : stages) {
            int steps = stage.stepCount(member);
            if (rest < steps) {
                stage.describe(member, rest, group, base, step);
                return;
            }
            rest -= steps;
        }
    }

    @Override
    long stepBound() {
        long steps = 0;
        for (Stage stage : stages) {
            steps += stage.stepBound();
        }
        return steps;
    }

    @Override
    public long messageCount() {
        long messages = 0;
        for (Stage stage : stages) {
            messages = Math.addExact(messages, stage.messageCount());
        }
        return messages;
    }

    @Override
    public long peakMessageCount() {
        long peak = 0;
        for (Stage stage : stages) {
            peak = Math.max(peak, stage.peakMessageCount());
        }
        return peak;
    }

    @Override
    long largestBytes() {
        long largestBytes = 0;
        for (Stage stage : stages) {
            largestBytes = Math.max(largestBytes, stage.largestMessageBytes());
        }
        return largestBytes;
    }
}
