package org.rankwarp.internal.mpi.driver;

import java.util.Objects;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.driver.CallState.Phase;
import org.rankwarp.internal.mpi.program.Call;
import org.rankwarp.internal.mpi.program.CallProgram;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;
import org.rankwarp.internal.mpi.timeline.StepFollower;

/**
 * Runs a {@link CallProgram}, one call at a time. Each method that makes a call returns whether the rank must now wait.
 * A rank that makes a mistake only stops, so that the mistake that is reported does not depend on the threads.
 */
public final class CallDriver implements RankDriver {
    /** The handle of an operation that the present call waits for. */
    private static final int PLAIN = 0;

    /** The same, for a receive whose capacity is the rank's note. Higher handles are requests, by number. */
    static final int CHECKED = 1;

    /** After that many, a rank waits for its message and counts its polls then. Only a shared core can tell. */
    private static final int MOST_PROBES = 1_024;

    private final RankBlock ranks;
    private final CallProgram program;
    private final CallProgram.Reader reader;
    private final CallState state;
    private final Requests requests;
    private final CollectiveStepper stepper;
    private final PollDelays testDelays;
    private final PollDelays probeDelays;
    private final Call call = new Call();

    public CallDriver(RankBlock ranks, CallProgram program, ByteCost reduction) {
        this.ranks = ranks;
        this.program = program;
        reader = program.newReader();
        state = new CallState(ranks);
        requests = new Requests(ranks);
        stepper = new CollectiveStepper(ranks, reduction, this::newHandleInTurn);
        CallProgram.Polling polling = program.polling();
        testDelays = new PollDelays(polling.testDelayPs(), polling.backsOff());
        probeDelays = new PollDelays(polling.probeDelayPs(), polling.backsOff());
    }

    /** The memory of all ranks' records, without their requests. */
    public static long estimateBytes(CallProgram program) {
        return (long) program.rankCount() * CallState.RECORD_WORDS * Long.BYTES;
    }

    @Override
    public void start() {
        state.create(program.firstCursor(ranks.rank()));
        advance();
    }

    @Override
    public void signal(int handle, long startedPs, long donePs) {
        int done = donePs == NOT_YET ? 0 : 1;
        if (handle > CHECKED) {
            done = signalRequest(requestOf(handle), donePs);
        }
        if (state.countDone(done) && !resume()) {
            advance();
        }
    }

    @Override
    public void received(int handle, int source, long sizeBytes) {
        if (handle == PLAIN || state.phase() == Phase.TRUNCATED) {
            return;
        }
        if (sizeBytes > (handle == CHECKED ? state.note() : requests.capacityBytes(requestOf(handle)))) {
            moveTo(handle == CHECKED ? state.callNumber() : requests.callNumber(requestOf(handle)));
            state.enter(Phase.TRUNCATED, 0, sizeBytes);
        }
    }

    /** The rank is waiting for every receive without a request, so the overhead of those is due at once. */
    @Override
    public boolean takeOverhead(int handle, long overheadPs) {
        if (handle > CHECKED) {
            requests.setOverhead(requestOf(handle), overheadPs);
        }
        return handle > CHECKED;
    }

    @Override
    public void probed(int handle, long sizeBytes) {
        Phase phase = state.phase();
        if (phase == Phase.TRUNCATED) {
            return;
        }
        readAgain();
        long failures = state.note();
        if (phase == Phase.PARKED) {
            long sincePs = ranks.cpuFreePs(0);
            long polls = probeDelays.pollsToFill(failures, ranks.nowPs() - sincePs);
            ranks.holdCpu(0, sincePs, probeDelays.totalPs(failures, polls), RankLayout.COMPUTE_PS);
        }
        if (sizeBytes == NOT_YET) {
            poll(failures + 1);
        } else {
            communicate();
        }
    }

    @Override
    public boolean isFinished() {
        return state.phase() == Phase.FINISHED;
    }

    /** Where the rank that the block looks at has stopped, if it is not finished. */
    public Standstill standstill() {
        int awaited = requests.firstAwaited(state.table());
        long awaitedCursor = awaited == 0 ? state.cursor() : cursorOf(requests.callNumber(awaited));
        readAgain();
        return Standstill.of(program, ranks.rank(), state, call, awaitedCursor);
    }

    @Override
    public SavedPart saved() {
        return new SavedCalls(this, state, requests);
    }

    /** Makes a call the present one, without making it. */
    void moveTo(long callNumber) {
        long cursor = cursorOf(callNumber);
        state.moveTo(callNumber, cursor, reader.read(ranks.rank(), cursor, call));
    }

    /** It reads all earlier calls, so it is only for a rank's mistake and for going on from a checkpoint. */
    private long cursorOf(long callNumber) {
        long cursor = program.firstCursor(ranks.rank());
        for (long passed = 1; passed < callNumber; passed++) {
            cursor = reader.read(ranks.rank(), cursor, call);
            if (call.kind == Call.Kind.END && passed + 1 < callNumber) {
                throw new MalformedException("rank " + ranks.rank() + " has no call number " + callNumber);
            }
        }
        return cursor;
    }

    private int requestOf(int handle) {
        return requests.withNumber(state.table(), handle - CHECKED);
    }

    /** Returns how many of the operations that the rank waits for this signal ends. */
    private int signalRequest(int request, long donePs) {
        Phase phase = state.phase();
        int done = donePs == NOT_YET ? 0 : requests.complete(state.table(), request, donePs);
        if (phase == Phase.FINISHED && ranks.cpuFreePs(0) == ranks.nowPs()) {
            // A request that the rank has left behind does not postpone its end.
            ranks.state().set(ranks.word(RankLayout.FIRST_CPU), state.note());
        }
        return phase == Phase.STARTING && request == state.note() ? 1 : done;
    }

    /** Goes on with the present call. */
    private boolean resume() {
        return switch (state.phase()) {
            case CALLING, STARTING -> false;
            case IN_COLLECTIVE -> {
                readAgain();
                yield stepCollective((int) state.note());
            }
            case BEFORE_TEST -> pause(MpiEvent.SLEEP, 0, Phase.TESTING, state.note());
            case TESTING -> endTest((int) state.note());
            case BEFORE_PROBE -> {
                readAgain();
                yield probe(0, Phase.PROBING, state.note());
            }
            case ENDING -> finish();
            default -> true;
        };
    }

    /** Too long for the JIT compiler to inline, so it is compiled once, and not into every handler that signals. */
    private void advance() {
        for (boolean waits = false; !waits; ) {
            long cursor = state.nextCursor();
            state.moveTo(state.callNumber() + 1, cursor, reader.read(ranks.rank(), cursor, call));
            if (ranks.follower() instanceof StepFollower follower) {
                follower.call(call, ranks.clockPs());
            }
            waits = switch (call.kind) {
                case SEND, ISEND, SEND_RECV, RECV, IRECV ->
                    (call.probesFirst && (call.kind == Call.Kind.RECV || call.kind == Call.Kind.IRECV))
                            ? poll(0)
                            : communicate();
                case WAIT -> waitForRequest();
                case TEST -> beginTest();
                case WAIT_ALL -> waitFor(requests.awaitStored(state.table(), false), Phase.CALLING, 0);
                case COMPUTE -> compute();
                case SLEEP -> call.durationPs > 0 && pause(MpiEvent.SLEEP, call.durationPs, Phase.CALLING, 0);
                case COLLECTIVE -> stepCollective(0);
                case END -> waitFor(requests.awaitStored(state.table(), true), Phase.ENDING, 0) || finish();
            };
        }
    }

    /** Makes a send, a receive or both. Each is released in one place, which keeps the compiled code small. */
    private boolean communicate() {
        Call.Kind kind = call.kind;
        boolean sends = kind != Call.Kind.RECV && kind != Call.Kind.IRECV;
        boolean receives = kind != Call.Kind.SEND && kind != Call.Kind.ISEND;
        boolean blocks = kind != Call.Kind.ISEND && kind != Call.Kind.IRECV;
        int handle = blocks ? PLAIN : startRequest();
        if (sends) {
            releaseSend(kind == Call.Kind.SEND ? MpiEvent.BLOCKING : 0, handle);
        }
        if (receives) {
            releaseReceive(blocks ? CHECKED : handle);
        }
        return !blocks || waitFor(sends && receives ? 2 : 1, Phase.CALLING, receives ? call.capacityBytes : 0);
    }

    private int startRequest() {
        int request = requests.create(state.table(), state.callNumber(), call.capacityBytes);
        requests.store(state.table(), call, request);
        state.enter(Phase.STARTING, 1, request);
        return CHECKED + requests.number(request);
    }

    private boolean waitForRequest() {
        // Tests that failed in the recorded run may succeed in this one, and leave nothing to wait for.
        if (requests.storesNone(state.table()) && !requests.hasTested(state.table())) {
            state.enter(Phase.WITHOUT_REQUEST, 0, 0);
            return true;
        }
        int request = requests.take(state.table(), call);
        return request > Requests.PLACEHOLDER && waitFor(requests.await(state.table(), request), Phase.CALLING, 0);
    }

    private boolean beginTest() {
        int request = requests.take(state.table(), call);
        return request > Requests.PLACEHOLDER
                && pause(MpiEvent.SLEEP, testDelays.nextPs(state.failedTests()), Phase.BEFORE_TEST, request);
    }

    private boolean endTest(int request) {
        readAgain();
        requests.noteTest(state.table());
        boolean complete = requests.isDone(request);
        if (complete) {
            requests.await(state.table(), request);
        }
        requests.store(state.table(), call, complete ? Requests.PLACEHOLDER : request);
        state.setFailedTests(complete ? 0 : Math.min(state.failedTests(), Integer.MAX_VALUE - 1) + 1);
        return false;
    }

    private boolean poll(long failures) {
        if (failures >= MOST_PROBES || probeDelays.firstPs() == 0) {
            return probe(MpiEvent.BLOCKING, Phase.PARKED, failures);
        }
        return pause(MpiEvent.COMPUTE, probeDelays.nextPs(failures), Phase.BEFORE_PROBE, failures);
    }

    private boolean probe(long flags, Phase phase, long failures) {
        ranks.release(MpiEvent.PROBE | flags, call.source, 0, call.tag, POINT_TO_POINT, 0);
        return waitFor(1, phase, failures);
    }

    private boolean stepCollective(int index) {
        int next = stepper.advance(Objects.requireNonNull(call.collective), call.collectiveIndex + 1, index);
        return waitFor(stepper.released(), Phase.IN_COLLECTIVE, next) || compute();
    }

    private int newHandleInTurn() {
        int request = requests.create(state.table(), state.callNumber(), Long.MAX_VALUE);
        requests.awaitInTurn(state.table(), request);
        return CHECKED + requests.number(request);
    }

    private boolean compute() {
        return call.durationPs > 0 && pause(MpiEvent.COMPUTE, call.durationPs, Phase.CALLING, 0);
    }

    private boolean finish() {
        if (ranks.follower() instanceof StepFollower follower) {
            follower.end(ranks.clockPs());
        }
        state.enter(Phase.FINISHED, 0, ranks.cpuFreePs(0));
        return true;
    }

    private boolean pause(int kind, long durationPs, Phase phase, long note) {
        ranks.release(kind, Call.ANY, durationPs, 0, POINT_TO_POINT, 0);
        return waitFor(1, phase, note);
    }

    private boolean waitFor(int operations, Phase phase, long note) {
        state.enter(phase, operations, note);
        return operations > 0;
    }

    private void releaseSend(long flags, int handle) {
        long operation =
                MpiEvent.withHandle(MpiEvent.SEND | flags | (call.synchronous ? MpiEvent.SYNCHRONOUS : 0), handle);
        ranks.release(operation, call.destination, call.sizeBytes, call.tag, POINT_TO_POINT, 0);
    }

    private void releaseReceive(int handle) {
        long operation = MpiEvent.withHandle(MpiEvent.RECEIVE, handle);
        ranks.release(operation, call.source, call.capacityBytes, call.tag, POINT_TO_POINT, 0);
    }

    private void readAgain() {
        reader.read(ranks.rank(), state.cursor(), call);
    }
}
