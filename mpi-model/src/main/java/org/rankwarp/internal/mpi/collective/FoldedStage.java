package org.rankwarp.internal.mpi.collective;

/**
 * A reduction that needs a power of two of members. Those that {@link Fold} leaves out first send their vector to
 * their partner, and at the end may get a result from it.
 */
abstract class FoldedStage extends Stage {
    /** A receive and a reduction. */
    private static final int FOLD_STEPS = 2;

    final Fold fold;
    final long vectorBytes;
    private final int coreSteps;
    private final int resultSteps;

    FoldedStage(Fold fold, long vectorBytes, int stepsPerRound, boolean returnsResult) {
        super(fold.coreCount() + fold.pairCount());
        this.fold = fold;
        this.vectorBytes = vectorBytes;
        this.coreSteps = stepsPerRound * fold.rounds();
        this.resultSteps = returnsResult ? 1 : 0;
    }

    abstract void describeCore(int core, int index, Group group, int base, ScheduleStep step);

    /** How many messages each member of the core sends there. */
    abstract int coreMessageCount();

    abstract long largestCoreBytes();

    /** What a member that sat out gets at the end. */
    long resultBytes(int member) {
        return vectorBytes;
    }

    void describeFoldReduction(ScheduleStep step) {
        step.reduce(vectorBytes);
    }

    @Override
    public final int stepCount(int member) {
        if (!fold.isPaired(member)) {
            return coreSteps;
        }
        return (fold.sitsOut(member) ? 1 : FOLD_STEPS + coreSteps) + resultSteps;
    }

    /** The same as {@link #skipReduction}, for a step of the core. */
    int skipCoreReduction(int index) {
        return index;
    }

    @Override
    public final int skipReduction(int member, int index) {
        return fold.isPaired(member) ? index : skipCoreReduction(index);
    }

    @Override
    final void describe(int member, int index, Group group, int base, ScheduleStep step) {
        if (fold.isPaired(member)) {
            describePaired(member, index, group, base, step);
        } else {
            describeCore(member - fold.pairCount(), index, group, base, step);
        }
    }

    private void describePaired(int member, int index, Group group, int base, ScheduleStep step) {
        int partner = member ^ 1;
        if (fold.sitsOut(member)) {
            if (index == 0) {
                step.send(group.member(base, partner), vectorBytes);
            } else {
                step.receive(group.member(base, partner), resultBytes(member));
            }
        } else if (index == 0) {
            step.receive(group.member(base, partner), vectorBytes);
        } else if (index == 1) {
            describeFoldReduction(step);
        } else if (index < FOLD_STEPS + coreSteps) {
            describeCore(fold.coreOf(member), index - FOLD_STEPS, group, base, step);
        } else {
            step.send(group.member(base, partner), resultBytes(partner));
        }
    }

    @Override
    public final long messageCount() {
        return (long) fold.coreCount() * coreMessageCount() + (1L + resultSteps) * fold.pairCount();
    }

    @Override
    final long largestBytes() {
        return fold.pairCount() > 0 ? vectorBytes : largestCoreBytes();
    }
}
