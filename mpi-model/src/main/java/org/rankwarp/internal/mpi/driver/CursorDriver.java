package org.rankwarp.internal.mpi.driver;

import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.input.expression.Miscalculation;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.program.CursorProgram;
import org.rankwarp.internal.mpi.program.CursorProgram.Cursor;
import org.rankwarp.internal.mpi.program.CursorProgram.Kind;
import org.rankwarp.internal.mpi.program.CursorProgram.Site;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;
import org.rankwarp.internal.mpi.timeline.StepFollower;

/**
 * Runs a {@link CursorProgram}. A rank leaves a step when all its operations have started, and a blocking one when they
 * are done too. Blocking operations have the handle 0, and those of request r the handle r + 1.
 */
public final class CursorDriver implements RankDriver {
    /** The operations that have not started (high), and the blocking ones that are not done (low). */
    static final int COUNTS = RankLayout.DRIVER;

    private static final long ONE_UNSTARTED = 1L << Integer.SIZE;

    /** The index of a blocking collective's next step (high), and the account above the stance (low). */
    static final int PROGRESS = RankLayout.DRIVER + 1;

    static final int STANCE_BITS = 3;
    static final int STANCE_MASK = (1 << STANCE_BITS) - 1;

    // The stances: what a rank waits for.
    static final int FOR_STARTS = 0;
    static final int FOR_ENDS = 1;
    static final int IN_COLLECTIVE = 2;
    static final int FOR_REQUESTS = 3;
    static final int FOR_PROBE = 4;
    static final int FINISHED = 5;
    static final int MISTAKEN = 6;

    /** In place of a stance: the rank goes on at once. */
    private static final int FREE = 7;

    private final RankBlock ranks;
    private final StateStore state;
    private final CursorProgram program;
    private final CursorLayout layout;
    private final Cursor cursor;
    private final Releaser releaser;
    private final BackgroundCollectives background;

    // These hold while one rank advances.
    private int account;
    private int collectiveIndex;
    private long clockPs;

    /** The ranks' last words, as many as {@link CursorLayout#wordCount} says, are this driver's. */
    public CursorDriver(RankBlock ranks, CursorProgram program, ByteCost reduction) {
        this.ranks = ranks;
        this.state = ranks.state();
        this.program = program;
        this.layout = CursorLayout.of(program, ranks.layout().words() - CursorLayout.wordCount(program));
        this.cursor = program.newCursor();
        ranks.bookFirstCpuOnly();
        this.releaser = new Releaser(ranks, reduction, program.accounts().size());
        this.background = new BackgroundCollectives(ranks, layout, cursor, releaser);
    }

    @Override
    public void start() {
        advance(FREE);
    }

    @Override
    public void signal(int handle, long startedPs, long donePs) {
        if (handle >= BackgroundCollectives.FIRST_HANDLE) {
            if (donePs != NOT_YET && background.done(handle) && stance() == FOR_REQUESTS) {
                advance(FOR_REQUESTS);
            }
            return;
        }
        long counts = state.get(ranks.word(COUNTS)) - (startedPs == NOT_YET ? 0 : ONE_UNSTARTED);
        boolean endsRequest = false;
        if (donePs != NOT_YET && handle == 0) {
            counts--;
        } else if (donePs != NOT_YET) {
            int request = ranks.word(layout.requests() + 2 * (handle - 1));
            state.set(request, state.get(request) - 1);
            endsRequest = state.get(request) == 0;
        }
        state.set(ranks.word(COUNTS), counts);
        int stance = stance();
        boolean goesOn = switch (stance) {
            case FOR_STARTS -> counts < ONE_UNSTARTED;
            case FOR_ENDS, IN_COLLECTIVE -> counts == 0;
            case FOR_REQUESTS -> endsRequest;
            default -> false;
        };
        if (goesOn) {
            advance(stance);
        }
    }

    @Override
    public void probed(int handle, long sizeBytes) {
        ranks.raiseToNow(RankLayout.FIRST_CPU);
        advance(FOR_PROBE);
    }

    @Override
    public boolean isFinished() {
        return stance() == FINISHED;
    }

    @Override
    public SavedPart saved() {
        return new SavedCursors(ranks, program, layout, releaser);
    }

    /** Where the rank at which the block looks has stopped. */
    public Standstill standstill() {
        Site site = cursor.resume(ranks.rank(), state, ranks.word(layout.cursor()));
        String doing = site.kind() == Kind.END
                ? "waiting for its non-blocking operations"
                : "in " + program.accounts().get(site.account()).operation();
        return new Standstill(
                site.kind() == Kind.COLLECTIVE ? Standstill.Cause.COLLECTIVE : Standstill.Cause.OTHER_CALL,
                ranks.rank(),
                "rank " + ranks.rank() + " stands at " + site.place() + ", " + doing);
    }

    boolean isMistaken() {
        return stance() == MISTAKEN;
    }

    /** After the run: the rank's time in an account. All accounts together make up its end time. */
    long timePs(int index) {
        boolean isOpen = index == state.low(ranks.word(PROGRESS)) >>> STANCE_BITS;
        return Math.max(0, state.get(ranks.word(layout.times() + index)) + (isOpen ? ranks.endPs() : 0));
    }

    long history(int communicator) {
        return state.get(ranks.word(layout.histories() + communicator));
    }

    Releaser releaser() {
        return releaser;
    }

    RankBlock ranks() {
        return ranks;
    }

    private int stance() {
        return state.low(ranks.word(PROGRESS)) & STANCE_MASK;
    }

    private void advance(int formerStance) {
        int progress = ranks.word(PROGRESS);
        int place = ranks.word(layout.cursor());
        account = state.low(progress) >>> STANCE_BITS;
        collectiveIndex = state.high(progress);
        // A probe ends when its message begins to arrive, which may keep the CPU busy for longer.
        clockPs = formerStance == FOR_PROBE ? ranks.nowPs() : Math.max(ranks.nowPs(), ranks.cpuFreePs(0));
        int stance = FREE;
        try {
            if (formerStance == IN_COLLECTIVE) {
                stance = continueCollective(cursor.resume(ranks.rank(), state, place));
            } else if (formerStance == FOR_REQUESTS) {
                stance = await(cursor.resume(ranks.rank(), state, place));
            }
            while (stance == FREE) {
                stance = enter(cursor.advance(ranks.rank(), state, place));
            }
        } catch (Miscalculation toldAfterTheRun) {
            // Which rank fails first in wall time depends on the threads, so all run on as far as they can.
            stance = MISTAKEN;
        }
        if (stance == FINISHED && ranks.follower() instanceof StepFollower follower) {
            follower.end(clockPs);
        }
        state.set(progress, StateStore.pack(collectiveIndex, account << STANCE_BITS | stance));
    }

    private int enter(Site site) {
        if (site.kind() == Kind.END && site.awaited().length == 0) {
            return FINISHED;
        }
        if (site.account() != account) {
            int left = ranks.word(layout.times() + account);
            int entered = ranks.word(layout.times() + site.account());
            state.set(left, state.get(left) + clockPs);
            state.set(entered, state.get(entered) - clockPs);
            account = site.account();
        }
        if (ranks.isFollowed()
                && ranks.follower() instanceof StepFollower follower
                && (site.kind() == Kind.END || !cursor.continues())) {
            follower.site(site, program.accounts().get(account), clockPs);
        }
        if (!cursor.continues() && site.kind() != Kind.END) {
            releaser.countCall(site);
        }
        return switch (site.kind()) {
            case COMPUTE -> {
                releaser.begin(site, 0, 0, 0);
                releaser.work(cursor.durationPs());
                yield hold(FOR_ENDS);
            }
            case MESSAGES, SYNCHRONOUS_MESSAGES -> exchange(site);
            case PROBE -> {
                releaser.begin(site, 0, 0, 0);
                releaser.probeInstead();
                cursor.describeMessages(releaser);
                yield releaser.released() == 0 ? FREE : FOR_PROBE;
            }
            case COLLECTIVE -> enterCollective(site);
            case WAIT, END -> await(site);
        };
    }

    private int exchange(Site site) {
        releaser.begin(site, site.request() + 1, 0, 0);
        if (site.kind() == Kind.SYNCHRONOUS_MESSAGES) {
            releaser.sendSynchronously();
        }
        boolean morePartsFollow = cursor.describeMessages(releaser);
        if (site.request() == Site.BLOCKING) {
            return hold(morePartsFollow ? FOR_STARTS : FOR_ENDS);
        }
        int request = ranks.word(layout.requests() + 2 * site.request());
        state.set(request, state.get(request) + releaser.released());
        state.set(ranks.word(COUNTS), releaser.released() * ONE_UNSTARTED);
        return releaser.released() == 0 ? FREE : FOR_STARTS;
    }

    /** Counts what was just released as blocking, and takes the stance if there is anything to wait for. */
    private int hold(int stance) {
        long counts = state.get(ranks.word(COUNTS)) + releaser.released() * (ONE_UNSTARTED + 1);
        state.set(ranks.word(COUNTS), counts);
        return (stance == FOR_STARTS ? counts < ONE_UNSTARTED : counts == 0) ? FREE : stance;
    }

    private int enterCollective(Site site) {
        int history = ranks.word(layout.histories() + site.communicator());
        state.set(history, CursorProgram.withCall(state.get(history), cursor.enterCollective()));
        if (ranks.isFollowed() && ranks.follower() instanceof StepFollower follower) {
            follower.collective(cursor.collective(), site.request() + 1, clockPs);
        }
        if (site.request() != Site.BLOCKING) {
            background.call(site, state.low(history), clockPs);
            return FREE;
        }
        collectiveIndex = 0;
        return continueCollective(site);
    }

    private int continueCollective(Site site) {
        int callNumber = state.low(ranks.word(layout.histories() + site.communicator()));
        releaser.begin(site, 0, 0, 0);
        collectiveIndex = releaser.advance(cursor.collective(), callNumber, collectiveIndex);
        return hold(IN_COLLECTIVE);
    }

    private int await(Site site) {
        long donePs = clockPs;
        for (int awaited : site.awaited()) {
            int request = ranks.word(layout.requests() + 2 * awaited);
            if (state.get(request) != 0) {
                return FOR_REQUESTS;
            }
            donePs = Math.max(donePs, state.get(request + 1));
        }
        clockPs = donePs;
        if (donePs > ranks.cpuFreePs(0)) {
            state.set(ranks.word(RankLayout.FIRST_CPU), donePs);
        }
        return site.kind() == Kind.END ? FINISHED : FREE;
    }
}
