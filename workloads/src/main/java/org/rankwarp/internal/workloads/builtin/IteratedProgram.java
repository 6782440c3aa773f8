package org.rankwarp.internal.workloads.builtin;

import java.util.List;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.program.Step;
import org.rankwarp.internal.mpi.program.StepProgram;

/** A pattern of a few phases, repeated. Where ranks compute, that is one more step in each iteration. */
abstract class IteratedProgram implements StepProgram {
    private final int rankCount;
    private final Iterations iterations;
    private final int stepsPerIteration;
    private final int computeStep;

    /** The computation follows all phases. */
    IteratedProgram(Job job, int phaseCount) {
        this(job, phaseCount, phaseCount);
    }

    IteratedProgram(Job job, int phaseCount, int phasesBeforeCompute) {
        this.rankCount = job.rankCount();
        this.iterations = job.iterations();
        this.stepsPerIteration = iterations.computes() ? phaseCount + 1 : phaseCount;
        this.computeStep = iterations.computes() ? phasesBeforeCompute : phaseCount;
    }

    abstract void describePhase(int rank, int iteration, int phase, Step step);

    abstract Traffic traffic();

    /** Whether some ranks only send, so that nothing holds them back and the iterations' messages pile up. */
    boolean sendersRunAhead() {
        return false;
    }

    /** Throws ArithmeticException now, and not during the run, if the messages cannot be counted in a long. */
    final void requireCountsInRange() {
        if (traffic().messageCount() > Long.MAX_VALUE / iterations.count()) {
            throw new ArithmeticException("too many messages");
        }
    }

    @Override
    public long stepCount(int rank) {
        return (long) iterations.count() * stepsPerIteration;
    }

    @Override
    public final void describeStep(int rank, long index, Step step) {
        int iteration = (int) (index / stepsPerIteration);
        int position = (int) (index - (long) iteration * stepsPerIteration);
        if (position == computeStep) {
            step.compute(iterations.computePs(rank, iteration));
        } else {
            describePhase(rank, iteration, position < computeStep ? position : position - 1, step);
        }
    }

    @Override
    public List<CollectiveCall> collectives() {
        return List.of();
    }

    @Override
    public final int rankCount() {
        return rankCount;
    }

    @Override
    public final long messageCount() {
        return Math.multiplyExact(traffic().messageCount(), iterations.count());
    }

    @Override
    public final long peakMessageCount() {
        return Math.multiplyExact(traffic().peakMessageCount(), sendersRunAhead() ? iterations.count() : 1);
    }

    @Override
    public final long largestMessageBytes() {
        return traffic().largestMessageBytes();
    }
}
