package org.rankwarp.internal.kernel.engine;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.CausalityException;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.state.StateStore;

/** What the engines' schedulers share: it stops the run at a send that breaks causality. */
abstract class CheckedScheduler implements Scheduler {
    final Event draft = new Event();
    final int recordWords;
    final @Nullable EventVisitor commits;
    private final long[] unhandled;
    private final long[] skipped;
    private final Event skippedView;
    private final long lookaheadPs;
    private int actingLp = GLOBAL;
    private long nowPs;
    private boolean hasSkipped;

    CheckedScheduler(Model model, @Nullable EventVisitor commits) {
        lookaheadPs = model.lookaheadPs();
        if (lookaheadPs < 1) {
            throw new IllegalArgumentException("the lookahead must be at least 1 ps, not " + lookaheadPs);
        }
        this.commits = commits;
        recordWords = model.eventLayout().words();
        unhandled = new long[recordWords];
        skipped = new long[recordWords];
        skippedView = new Event().moveTo(skipped, 0);
    }

    /** Says who schedules from now on: an LP, or the global step. */
    final void actAs(int lp, long timePs) {
        actingLp = lp;
        nowPs = timePs;
    }

    /** Handles an event that is certain, and returns whether it counts. */
    final boolean handleForGood(LpBlock lps, Event event) {
        if (commits == null) {
            return lps.handle(event, this);
        }
        // A handler may write over its event.
        event.copyTo(unhandled, recordWords);
        boolean counts = lps.handle(event, this);
        if (counts) {
            commits.visit(unhandled, 0);
        }
        commitSkipped();
        return counts;
    }

    @Override
    public final @Nullable Event skippedEvent(int detail) {
        if (commits == null) {
            return null;
        }
        skipped[EventLayout.TIME] = nowPs;
        skipped[EventLayout.TARGET] = StateStore.pack(detail, actingLp);
        hasSkipped = true;
        return skippedView;
    }

    final void commitSkipped() {
        if (hasSkipped && commits != null) {
            hasSkipped = false;
            commits.visit(skipped, 0);
        }
    }

    final int actingLp() {
        return actingLp;
    }

    @Override
    public final Event schedule(int lp, long timePs, int detail) {
        long target = StateStore.pack(detail, lp);
        if (timePs - nowPs >= lookaheadPs && timePs >= 0) {
            return placeBeyondLookahead(lp, timePs, target);
        }
        requireShortDelayAllowed(lp, timePs);
        return place(lp, timePs, target);
    }

    /** As {@link #place}, for an event that no window of one lookahead can hold together with its cause. */
    Event placeBeyondLookahead(int lp, long timePs, long target) {
        return place(lp, timePs, target);
    }

    final long nowPs() {
        return nowPs;
    }

    /** Finds room for an event whose second word is {@code target}, and returns {@link #draft} moved to it. */
    abstract Event place(int lp, long timePs, long target);

    private void requireShortDelayAllowed(int lp, long timePs) {
        boolean mayBeInstant = actingLp == GLOBAL ? lp != GLOBAL : lp == actingLp;
        if (timePs < nowPs || !mayBeInstant) {
            throw new CausalityException(actingLp, nowPs, lp, timePs, mayBeInstant ? 0 : lookaheadPs);
        }
    }
}
