package org.rankwarp.internal.mpi.replay;

import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.driver.Standstill;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.ReplayedProgram;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.recording.Channel;
import org.rankwarp.internal.mpi.recording.Channels;
import org.rankwarp.internal.mpi.recording.Op;
import org.rankwarp.internal.mpi.recording.RecordedRank;
import org.rankwarp.internal.mpi.timeline.ReplayFollower;

/**
 * Runs a {@link ReplayedProgram}. It makes the events that the program itself would, in the same order, so even ties
 * fall as they would for the program. Unlike a program's, all of its state lies in the stores.
 */
public final class ReplayDriver implements RankDriver {
    // The stances: what a rank waits for.
    private static final int FOR_COMPUTATION = 0;
    private static final int FOR_SLEEP = 1;
    private static final int FOR_START = 2;
    private static final int FOR_REQUEST = 3;
    private static final int FOR_WINDOW = 4;
    private static final int FOR_MAIL = 5;
    private static final int FINISHED = 6;

    /** In place of a stance: the rank goes on at once. */
    private static final int FREE = 7;

    private final RankBlock ranks;
    private final StatePool pool;
    private final ReplayedProgram program;
    private final Channels channels;
    private final ReplayState state;
    private final CollectiveRuns collectives;
    private final LibraryMessages library;
    private final Op op = new Op();

    /** The flops of the next computation. It holds while one rank advances. */
    private long chargedPs;

    public ReplayDriver(RankBlock ranks, ReplayedProgram program, ByteCost reduction) {
        this.ranks = ranks;
        this.pool = ranks.pool();
        this.program = program;
        this.channels = program.channels();
        this.state = new ReplayState(ranks, program);
        this.collectives = new CollectiveRuns(state, program, reduction);
        this.library = new LibraryMessages(state, channels);
    }

    @Override
    public void start() {
        state.allocate();
        state.actingPs = 0;
        advance();
    }

    @Override
    public void signal(int handle, long startedPs, long donePs) {
        if (donePs == NOT_YET) {
            started(handle);
            return;
        }
        state.actingPs = donePs;
        if (handle == ReplayState.OWN_TIME) {
            ownTimePassed();
        } else if (handle >= ReplayState.FIRST_FETCH) {
            if (library.fetched(handle - ReplayState.FIRST_FETCH) && (stance() == FOR_WINDOW || hasItsRequest())) {
                advance();
            }
        } else if (handle == ReplayState.LEADING_RUN) {
            done(state.get(ReplayState.LEADING_REQUEST));
        } else if (handle != ReplayState.FIRST_REQUEST + Op.NO_REQUEST) {
            done(handle - ReplayState.FIRST_REQUEST);
        }
    }

    @Override
    public void received(int handle, int source, long sizeBytes) {
        if (ranks.isFollowed() && ranks.follower() instanceof ReplayFollower follower) {
            follower.moved(collectives.requestOf(handle), 0, sizeBytes);
        }
    }

    @Override
    public void announced(int source, int channel) {
        state.actingPs = ranks.nowPs();
        Channel kind = Channel.of(channels.key(channel));
        if (kind == Channel.DISCARDED) {
            library.meetWithdrawal(source, channel);
            return;
        }
        if (!kind.isReceived()) {
            library.announced(source, channel);
            return;
        }
        int receive = state.posted.find(0, source, channel);
        if (receive != StatePool.NONE) {
            int handle = ReplayState.FIRST_REQUEST + pool.low(receive + Shelf.FIRST);
            state.fetch(handle, ReplayState.CPU, source, channel, pool.get(receive + Shelf.SECOND));
            state.posted.drop(0, source, channel);
            return;
        }
        state.arrived.add(0, source, channel, 0, 0);
        if (stance() == FOR_MAIL) {
            advance();
        }
    }

    @Override
    public boolean isFinished() {
        return stance() == FINISHED;
    }

    /** Where the rank at which the block looks has stopped. */
    public Standstill standstill() {
        RecordedRank recorded = state.recorded();
        String function = "a computation";
        long calls = 0;
        for (int at = 0; at < state.get(ReplayState.CURSOR); ) {
            at = op.read(recorded.ops(), at);
            if (op.code == Op.CALL) {
                function = recorded.functions().get((int) op.amount);
                calls++;
            }
        }
        return new Standstill(
                Standstill.Cause.OTHER_CALL,
                ranks.rank(),
                "rank " + ranks.rank() + " stands in " + function + ", its recorded call " + calls);
    }

    @Override
    public SavedPart saved() {
        return state;
    }

    ReplayState state() {
        return state;
    }

    private int stance() {
        return state.get(ReplayState.STANCE);
    }

    private boolean hasItsRequest() {
        return stance() == FOR_REQUEST && pool.get(state.request(state.get(ReplayState.AWAITED))) >= 0;
    }

    private void started(int handle) {
        int request = handle - ReplayState.FIRST_REQUEST;
        if (stance() == FOR_START && request == state.get(ReplayState.AWAITED)) {
            state.actingPs = ranks.nowPs();
            advance();
        }
    }

    private void done(int request) {
        long before = pool.get(state.request(request));
        if (before != ReplayState.IN_COLLECTIVE) {
            pool.set(state.request(request), state.actingPs);
        } else if (!collectives.advance(request)) {
            return;
        }
        boolean goesOn = switch (stance()) {
            case FOR_START, FOR_REQUEST -> request == state.get(ReplayState.AWAITED);
            case FOR_WINDOW -> before == ReplayState.TELLING;
            default -> false;
        };
        if (goesOn) {
            advance();
        }
    }

    /** A sleep ends only when the engine has reached the rank's present. */
    private void ownTimePassed() {
        if (stance() == FOR_SLEEP && state.clockPs() > ranks.nowPs()) {
            passTime(MpiEvent.SLEEP, 0);
        } else {
            advance();
        }
    }

    private void advance() {
        byte[] ops = state.recorded().ops();
        int cursor = state.get(ReplayState.CURSOR);
        int stance = FREE;
        while (stance == FREE) {
            int next = op.read(ops, cursor);
            state.actingPs = state.clockPs();
            if (ranks.isFollowed() && ranks.follower() instanceof ReplayFollower follower) {
                follower.performing(op, state.actingPs);
            }
            stance = perform();
            // A wait or a probe is made again when the rank wakes.
            cursor = stance == FREE || stance <= FOR_START ? next : cursor;
        }
        if (stance >= FOR_START) {
            state.holdClock();
        }
        state.set(ReplayState.CURSOR, cursor);
        state.set(ReplayState.STANCE, stance);
    }

    private int perform() {
        switch (op.code) {
            case Op.CALL -> state.enter(Accounts.POINT_TO_POINT);
            case Op.FLOPS -> {
                long eachPs = program.computePs(ranks.rank(), op.flops());
                boolean fits = op.amount == 0 || eachPs <= Time.NEVER / op.amount;
                chargedPs = Time.plus(chargedPs, fits ? eachPs * op.amount : Time.NEVER);
            }
            case Op.COMPUTE -> {
                return compute();
            }
            case Op.SLEEP -> {
                if (op.amount > 0) {
                    state.enter(Accounts.COMPUTE);
                }
                passTime(MpiEvent.SLEEP, op.amount);
                return FOR_SLEEP;
            }
            case Op.SEND -> {
                return send();
            }
            case Op.RECEIVE -> receive();
            case Op.PROBE -> {
                return state.arrived.find(0, op.peer, channel(op.key)) == StatePool.NONE ? FOR_MAIL : FREE;
            }
            case Op.WAIT -> {
                return await();
            }
            case Op.COLLECTIVE -> {
                count(Accounts.of(
                        state.recorded().collectives().get((int) op.amount).operation()));
                collectives.start(op.request, (int) op.amount);
            }
            case Op.TELL -> tell();
            case Op.EXPECT -> library.expect(op.request, op.peer, channel(op.key));
            default -> {
                return FINISHED;
            }
        }
        return FREE;
    }

    private int compute() {
        long durationPs = Time.plus(chargedPs, op.amount);
        chargedPs = 0;
        if (durationPs == 0) {
            return FREE;
        }
        count(Accounts.COMPUTE);
        passTime(MpiEvent.COMPUTE, durationPs);
        return FOR_COMPUTATION;
    }

    private int send() {
        count(Accounts.POINT_TO_POINT);
        state.bookMessage(Accounts.POINT_TO_POINT, op.amount);
        long kind = MpiEvent.SEND
                | (op.has(Op.SYNCHRONOUS) ? MpiEvent.SYNCHRONOUS : 0)
                | (op.has(Op.BLOCKING) ? MpiEvent.BLOCKING : 0);
        pool.set(state.request(op.request), ReplayState.PENDING);
        int channel = channel(op.has(Op.VOID) ? Channel.DISCARDED.key(0) : op.key);
        state.send(kind, op.request, ReplayState.CPU, op.peer, op.amount, channel);
        state.set(ReplayState.AWAITED, op.request);
        return op.has(Op.HOLDS) ? FOR_START : FREE;
    }

    private void receive() {
        count(Accounts.POINT_TO_POINT);
        pool.set(state.request(op.request), op.has(Op.VOID) ? 0 : ReplayState.PENDING);
        if (op.has(Op.VOID)) {
            return;
        }
        int channel = channel(op.key);
        if (state.arrived.drop(0, op.peer, channel)) {
            state.fetch(ReplayState.FIRST_REQUEST + op.request, ReplayState.CPU, op.peer, channel, state.actingPs);
        } else {
            state.posted.add(0, op.peer, channel, op.request, state.actingPs);
        }
    }

    private void tell() {
        count(Accounts.ONE_SIDED);
        state.bookMessage(Accounts.ONE_SIDED, op.amount);
        pool.set(state.request(op.request), ReplayState.TELLING);
        state.send(MpiEvent.SEND, op.request, ReplayState.SERVICE_CPU, op.peer, op.amount, channel(op.key));
    }

    private int await() {
        boolean ofWindow = op.has(Op.OF_WINDOW);
        if (ofWindow) {
            state.enter(Accounts.ONE_SIDED);
        }
        long donePs = pool.get(state.request(op.request));
        if (donePs < 0) {
            state.set(ReplayState.AWAITED, op.request);
            return ofWindow ? FOR_WINDOW : FOR_REQUEST;
        }
        if (!ofWindow) {
            state.actingPs = Math.max(state.actingPs, donePs);
        }
        if (ranks.isFollowed() && ranks.follower() instanceof ReplayFollower follower) {
            follower.waited(op.request, state.clockPs());
        }
        return FREE;
    }

    private void count(int account) {
        state.enter(account);
        state.book(account, Accounts.CALLS, 1);
    }

    private int channel(long key) {
        return channels.of(state.recorded().communicator(op.communicator), key);
    }

    private void passTime(int kind, long durationPs) {
        long operation = MpiEvent.operation(kind, ReplayState.OWN_TIME, ReplayState.CPU, 0);
        ranks.release(operation, Entry.ANY, durationPs, 0, 0, state.actingPs);
    }
}
