package org.rankwarp.internal.workloads.builtin;

import java.util.List;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.program.Step;
import org.rankwarp.internal.mpi.program.StepProgram;

/** A pattern of a few phases, repeated. Where ranks compute, that is one more step in each iteration. */
abstract class IteratedProgram implements StepProgram {
    private static final double TYPICAL_RECEIVE_PS = 1e6;

    private final int rankCount;
    private final long sizeBytes;
    private final Iterations iterations;
    private final int stepsPerIteration;
    private final int computeStep;

    /** The computation follows all phases. */
    IteratedProgram(Job job, int phaseCount) {
        this(job, phaseCount, phaseCount);
    }

    IteratedProgram(Job job, int phaseCount, int phasesBeforeCompute) {
        this.rankCount = job.rankCount();
        this.sizeBytes = job.sizeBytes();
        this.iterations = job.iterations();
        this.stepsPerIteration = iterations.computes() ? phaseCount + 1 : phaseCount;
        this.computeStep = iterations.computes() ? phasesBeforeCompute : phaseCount;
    }

    abstract void describePhase(int rank, int iteration, int phase, Step step);

    abstract Traffic traffic();

    /** Where some ranks only send, the messages that the root receives in one iteration; else 0. */
    @Override
    public long rootReceiveCount() {
        return 0;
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
        return traffic().peakMessageCount();
    }

    @Override
    public final long backlogMessageCount(long eagerLimitBytes) {
        if (rootReceiveCount() == 0 || sizeBytes > eagerLimitBytes) {
            return 0;
        }
        // Senders gain on the root only by the part of an iteration that it spends on receiving.
        double receivingPs = rootReceiveCount() * TYPICAL_RECEIVE_PS;
        double lag = receivingPs / (receivingPs + iterations.computePs() + iterations.jitterPs() / 2.0);
        return (long) (lag * traffic().messageCount() * (iterations.count() - 1));
    }

    @Override
    public final boolean jitters() {
        return iterations.jitterPs() > 0;
    }

    @Override
    public final long largestMessageBytes() {
        return traffic().largestMessageBytes();
    }
}
