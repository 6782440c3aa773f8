package org.rankwarp.internal.mpi.driver;

import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.kernel.record.Halves;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.Step;
import org.rankwarp.internal.mpi.program.StepProgram;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;
import org.rankwarp.internal.mpi.timeline.Lane;
import org.rankwarp.internal.mpi.timeline.StepFollower;

/** Runs a {@link StepProgram}: a cursor of two words a rank, which steps through collectives without the program. */
public final class StepDriver implements RankDriver, SavedPart {
    /** The index of the program's next step, and below it the context of the collective under way, or 0. */
    private static final int CURSOR = RankLayout.DRIVER;

    private static final int CONTEXT_BITS = 16;

    /** The index of the collective's next step (high), and the operations not yet done (low). */
    private static final int PROGRESS = RankLayout.DRIVER + 1;

    private static final long SEND = MpiEvent.operation(MpiEvent.SEND, 0, 0, 0);
    private static final long RECEIVE = MpiEvent.operation(MpiEvent.RECEIVE, 0, 0, 0);
    private static final long COMPUTE = MpiEvent.operation(MpiEvent.COMPUTE, 0, 0, 0);

    private final RankBlock ranks;
    private final StateStore state;
    private final StepProgram program;
    private final CollectiveCall[] calls;
    private final Step programStep = new ProgramStep();
    private final CollectiveStepper stepper;

    // These hold while one rank advances.
    private int released;
    private int context;

    public StepDriver(RankBlock ranks, StepProgram program, ByteCost reduction) {
        this.ranks = ranks;
        this.state = ranks.state();
        this.program = program;
        this.calls = program.collectives().toArray(new CollectiveCall[0]);
        this.stepper = new CollectiveStepper(ranks, reduction, null);
    }

    @Override
    public void start() {
        advanceProgram();
    }

    /** With one CPU, no operation is done later than that CPU is free, so the next step need not wait for more. */
    @Override
    public void signal(int handle, long startedPs, long donePs) {
        if (donePs == NOT_YET) {
            return;
        }
        int progress = ranks.word(PROGRESS);
        long left = state.add(progress, -1);
        if ((int) left == 0 && !continueCollective(progress, MpiEvent.high(left))) {
            advanceProgram();
        }
    }

    @Override
    public boolean isFinished() {
        return state.low(ranks.word(PROGRESS)) == 0;
    }

    @Override
    public SavedPart saved() {
        return this;
    }

    @Override
    public void saveRank(NumberWriter out) {
        long cursor = state.get(ranks.word(CURSOR));
        out.number(cursor >>> CONTEXT_BITS);
        out.number(cursor & ((1 << CONTEXT_BITS) - 1));
        Halves.write(state.get(ranks.word(PROGRESS)), out);
    }

    @Override
    public void restoreRank(NumberReader in) {
        state.set(ranks.word(CURSOR), in.number() << CONTEXT_BITS | in.number());
        state.set(ranks.word(PROGRESS), Halves.read(in));
    }

    /** Returns false if no collective is under way, or it has no more steps. */
    private boolean continueCollective(int progress, int firstIndex) {
        int collective = state.low(ranks.word(CURSOR)) & ((1 << CONTEXT_BITS) - 1);
        if (collective == POINT_TO_POINT) {
            return false;
        }
        int nextIndex = stepper.advance(calls[collective - 1], collective, firstIndex);
        state.set(progress, StateStore.pack(nextIndex, stepper.released()));
        return nextIndex > 0;
    }

    private void advanceProgram() {
        int rank = ranks.rank();
        long programIndex = state.get(ranks.word(CURSOR)) >>> CONTEXT_BITS;
        int collectiveIndex = 0;
        context = POINT_TO_POINT;
        released = 0;
        while (released == 0) {
            if (context != POINT_TO_POINT) {
                collectiveIndex = stepper.advance(calls[context - 1], context, 0);
                released = stepper.released();
                context = released == 0 ? POINT_TO_POINT : context;
            } else if (programIndex < program.stepCount(rank)) {
                if (ranks.isFollowed() && ranks.follower() instanceof StepFollower follower) {
                    follower.messages(true, ranks.clockPs());
                }
                program.describeStep(rank, programIndex++, programStep);
            } else {
                if (ranks.isFollowed() && ranks.follower() instanceof StepFollower follower) {
                    follower.end(ranks.clockPs());
                }
                break;
            }
        }
        state.set(ranks.word(CURSOR), programIndex << CONTEXT_BITS | context);
        state.set(ranks.word(PROGRESS), StateStore.pack(collectiveIndex, released));
    }

    private void release(long operation, int peer, long amount, int tag) {
        released++;
        ranks.release(operation, peer, amount, tag, context, 0);
    }

    private final class ProgramStep implements Step {
        @Override
        public void send(int peer, long sizeBytes, int tag) {
            release(SEND, peer, sizeBytes, tag);
        }

        @Override
        public void receive(int peer, long sizeBytes, int tag) {
            release(RECEIVE, peer, sizeBytes, tag);
        }

        @Override
        public void compute(long durationPs) {
            if (durationPs > 0) {
                if (ranks.isFollowed() && ranks.follower() instanceof StepFollower follower) {
                    follower.call(Lane.COMPUTE, ranks.clockPs());
                }
                release(COMPUTE, Entry.ANY, durationPs, 0);
            }
        }

        @Override
        public void collective(int index) {
            context = index + 1;
            if (ranks.isFollowed() && ranks.follower() instanceof StepFollower follower) {
                follower.collective(calls[index], 0, ranks.clockPs());
            }
        }
    }
}
