package org.rankwarp.internal.mpi.replay;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.collective.Algorithm;
import org.rankwarp.internal.mpi.collective.CollectivePlan;
import org.rankwarp.internal.mpi.collective.CollectiveTag;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.ScheduleStep;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.ReplayedProgram;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.recording.Leg;
import org.rankwarp.internal.mpi.recording.Numbers;
import org.rankwarp.internal.mpi.recording.Op;
import org.rankwarp.internal.mpi.recording.RecordedCollective;
import org.rankwarp.internal.mpi.timeline.ReplayFollower;

/** The collectives that the acting rank of a replay is in. Each is a request, and progresses by itself. */
final class CollectiveRuns implements ScheduleStep {
    private static final int PLACE = 1;
    private static final int PROGRESS = 2;

    private final ReplayState state;
    private final StatePool pool;
    private final ReplayedProgram program;
    private final ByteCost reduction;

    // These hold while one step is released.
    private Leg leg = Leg.step(Numbers.NONE);
    private Group members = Group.empty();
    private Numbers rootedBlocks = Numbers.NONE;
    private boolean skipsEmpty;
    private int member;
    private int handle;
    private int communicator;
    private int instance;
    private int tag;
    private int account;
    private int released;

    CollectiveRuns(ReplayState state, ReplayedProgram program, ByteCost reduction) {
        this.state = state;
        this.pool = state.pool;
        this.program = program;
        this.reduction = reduction;
    }

    void start(int request, int collective) {
        RecordedCollective call = state.recorded().collectives().get(collective);
        int at = state.request(request);
        pool.set(at, ReplayState.IN_COLLECTIVE);
        pool.set(at + PLACE, StateStore.pack(collective, 0));
        pool.set(at + PROGRESS, StateStore.pack(state.nextInstance(call.communicator()), 1));
        if (state.get(ReplayState.LEADING_REQUEST) == Op.NO_REQUEST) {
            state.set(ReplayState.LEADING_REQUEST, request);
        }
        advance(request);
    }

    /** Counts an operation as done, and releases the step that is due. Returns true at the collective's end. */
    boolean advance(int request) {
        int at = state.request(request);
        int undone = pool.low(at + PROGRESS) - 1;
        if (undone > 0) {
            pool.setLow(at + PROGRESS, undone);
            return false;
        }
        boolean leads = state.get(ReplayState.LEADING_REQUEST) == request;
        handle = leads ? ReplayState.LEADING_RUN : ReplayState.FIRST_REQUEST + request;
        instance = pool.high(at + PROGRESS);
        pool.setLow(at + PLACE, releaseFrom(pool.high(at + PLACE), pool.low(at + PLACE)));
        pool.setLow(at + PROGRESS, released);
        if (released > 0) {
            return false;
        }
        pool.set(at, state.actingPs);
        if (leads) {
            state.set(ReplayState.LEADING_REQUEST, Op.NO_REQUEST);
        }
        return true;
    }

    int requestOf(int operationHandle) {
        return operationHandle == ReplayState.LEADING_RUN
                ? state.get(ReplayState.LEADING_REQUEST)
                : operationHandle - ReplayState.FIRST_REQUEST;
    }

    /** Releases the first step that is not empty, and returns the index after it. */
    private int releaseFrom(int collective, int firstIndex) {
        int rank = state.ranks.rank();
        RecordedCollective call = state.recorded().collectives().get(collective);
        List<ReplayedProgram.Planned> plans = program.plans(rank, collective);
        communicator = state.recorded().communicator(call.communicator());
        Operation operation = call.operation();
        account = Accounts.of(operation);
        tag = operation == null ? instance : CollectiveTag.of(operation, instance);
        released = 0;
        int index = firstIndex;
        int legStart = 0;
        for (int number = 0; number < plans.size() && released == 0; number++) {
            CollectivePlan plan = plans.get(number).plan();
            turnTo(call.legs().get(number), plans.get(number).members(), plan);
            int legLimit = legStart + (plan == null ? 1 : plan.schedule().stepCount(member));
            for (; index < legLimit && released == 0; index++) {
                if (plan == null) {
                    releaseListed();
                } else {
                    plan.schedule().describeStep(member, index - legStart, this);
                }
            }
            legStart = legLimit;
        }
        return index;
    }

    private void turnTo(Leg next, Group group, @Nullable CollectivePlan plan) {
        leg = next;
        members = group;
        member = group.rankOf(state.ranks.rank());
        skipsEmpty = (leg.form() == Leg.Form.PAIRS || leg.form() == Leg.Form.ROOTED)
                && plan != null
                && plan.algorithm() != Algorithm.BINOMIAL
                && plan.algorithm() != Algorithm.SIMGRID;
        if (leg.form() == Leg.Form.ROOTED) {
            rootedBlocks = Objects.requireNonNull(program.recording()
                    .communicators()
                    .get(communicator)
                    .rootedBlocks()
                    .get(instance));
        }
    }

    private void releaseListed() {
        Numbers messages = leg.numbers();
        for (int at = 0; at < messages.size(); at += Leg.NUMBERS_PER_MESSAGE) {
            int kind = messages.get(at) == 1 ? MpiEvent.SEND : MpiEvent.RECEIVE;
            releaseMessage(kind, (int) messages.get(at + 1), messages.get(at + 2));
        }
    }

    @Override
    public void send(int peer, long sizeBytes) {
        releaseMessage(MpiEvent.SEND, peer, bytesTo(peer, sizeBytes));
    }

    @Override
    public void sendBlocking(int peer, long sizeBytes) {
        releaseMessage(MpiEvent.SEND | (int) MpiEvent.BLOCKING, peer, bytesTo(peer, sizeBytes));
    }

    @Override
    public void receive(int peer, long sizeBytes) {
        long bytes = switch (leg.form()) {
            case PAIRS -> leg.numbers().get(members.size() + peer);
            case ROOTED -> rootedBlocks.get(leg.operation() == Operation.GATHERV ? peer : member);
            case CALL, STEP -> sizeBytes;
        };
        releaseMessage(MpiEvent.RECEIVE, peer, bytes);
    }

    @Override
    public void reduce(long sizeBytes) {
        long durationPs = reduction.timePs(sizeBytes);
        if (durationPs > 0) {
            release(MpiEvent.COMPUTE, Entry.ANY, durationPs);
        }
    }

    /** Where the plan is for blocks of one byte, its size counts blocks. */
    private long bytesTo(int peer, long planned) {
        if (leg.form() != Leg.Form.ROOTED) {
            return leg.form() == Leg.Form.PAIRS ? leg.numbers().get(peer) : planned;
        }
        long first = leg.operation() == Operation.GATHERV ? member : peer;
        long bytes = 0;
        for (long block = first; block < first + planned; block++) {
            bytes = Math.addExact(bytes, rootedBlocks.get((int) (block % members.size())));
        }
        return bytes;
    }

    private void releaseMessage(int kind, int peer, long sizeBytes) {
        if (sizeBytes == 0 && skipsEmpty) {
            return;
        }
        if (kind != MpiEvent.RECEIVE) {
            state.bookMessage(account, sizeBytes);
            if (state.ranks.follower() instanceof ReplayFollower follower) {
                follower.moved(requestOf(handle), sizeBytes, 0);
            }
        }
        release(kind, members.member(peer), sizeBytes);
    }

    private void release(int kind, int peer, long amount) {
        released++;
        long operation = MpiEvent.operation(kind, handle, ReplayState.CPU, 0);
        state.ranks.release(operation, peer, amount, tag, communicator + 1, state.actingPs);
    }
}
