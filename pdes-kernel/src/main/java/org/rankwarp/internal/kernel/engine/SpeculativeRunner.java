package org.rankwarp.internal.kernel.engine;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.queue.Annihilator;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.state.Journal;
import org.rankwarp.internal.kernel.time.Time;

/**
 * One thread of the optimistic engine, going forwards. Events within one lookahead of the global virtual time (GVT) are
 * certain, and run as under the conservative engine. Later ones are entered in their block's {@link History}.
 */
final class SpeculativeRunner extends BlockRunner {
    private final long lookaheadPs;
    private final boolean redoesEveryEvent;
    private final Annihilator annihilator;
    private final Rewinder rewinder;
    private History history;
    private long certainBeforePs;
    private boolean recording;
    private long speculated;
    private long rehearsed;
    private boolean ranOutOfRoom;

    SpeculativeRunner(BlockLoop loop, ChunkPool pool, @Nullable EventVisitor commits, boolean redoesEveryEvent) {
        super(loop, pool, commits);
        Model model = loop.model;
        this.redoesEveryEvent = redoesEveryEvent;
        lookaheadPs = model.lookaheadPs();
        annihilator = new Annihilator(model.eventLayout());
        rewinder = new Rewinder(model.eventLayout(), loop.destinations, outboxes(), pool);
        history = new History(model.eventLayout(), 0, 0, 0);
    }

    /** The same thread, going backwards. */
    Rewinder rewinder() {
        return rewinder;
    }

    /** Events handled before they were certain, since the last reset. */
    long speculated() {
        return speculated;
    }

    /** Events that were undone only to test the model, since the last reset. */
    long rehearsed() {
        return rehearsed;
    }

    /** Whether a history has filled up since the last reset. */
    boolean ranOutOfRoom() {
        return ranOutOfRoom;
    }

    @Override
    void resetCounts() {
        super.resetCounts();
        speculated = 0;
        rehearsed = 0;
        ranOutOfRoom = false;
    }

    void speculate(SpeculativeBlock block, int worker, long gvtPs, long horizonPs) {
        history = block.history;
        collectFossils(block, gvtPs);
        certainBeforePs = Time.plusOrNever(gvtPs, lookaheadPs);
        Journal.adoptNewStores(history.journal());
        try {
            run(block, worker, horizonPs);
        } finally {
            Journal.adoptNewStores(null);
        }
    }

    void collectFossils(SpeculativeBlock block, long gvtPs) {
        block.history.collectBefore(gvtPs, commits);
    }

    /** Removes all cancelled events from a block's calendar now, rather than when they fall due. */
    void dropCancelled(SpeculativeBlock block) {
        if (block.holdsAntiMessages()) {
            takeDue(block, Time.NEVER);
            block.calendar.putBack(due, pool);
        }
    }

    /** Moves the global step's events before {@code endPs}, which are certain, from where they waited to its lane. */
    void commitToLane(SpeculativeBlock waiting, long endPs, GlobalLane lane) {
        takeDue(waiting, endPs);
        long[] words = due.words();
        for (int at = 0; at < due.usedWords(); at += recordWords) {
            lane.events()
                    .add(words[at + EventLayout.TIME], words[at + EventLayout.TARGET], draft)
                    .fillFrom(words, at, recordWords);
        }
    }

    @Override
    void takeDue(BlockState block, long endPs) {
        due.clear();
        ((SpeculativeBlock) block).takeBefore(endPs, due, annihilator, pool);
    }

    @Override
    void runLp(LpBlock lps, int lp, int first) {
        for (int at = first; at >= 0; at = ready.take()) {
            long timePs = due.timePs(at);
            actAs(lp, timePs);
            if (redoesEveryEvent) {
                rehearse(lps, at);
            }
            if (timePs < certainBeforePs) {
                count(handleForGood(lps, due.view(at, current)));
            } else if (!tryAhead(lps, lp, at)) {
                postponeFrom(at);
                return;
            }
            ready.release(at);
        }
    }

    @Override
    Event place(int lp, long timePs, long target) {
        return recording ? history.addCreated(timePs, target, draft) : route(lp, timePs, target);
    }

    @Override
    Event placeBeyondLookahead(int lp, long timePs, long target) {
        return place(lp, timePs, target);
    }

    /** An event may have to be taken back or requeued by itself. */
    @Override
    public boolean skipTo(long timePs) {
        return false;
    }

    private Event route(int lp, long timePs, long target) {
        return lp != actingLp() && timePs < endPs() ? post(timePs, target) : super.place(lp, timePs, target);
    }

    /** Returns false if the event must wait until it is certain, or nearer to that. */
    private boolean tryAhead(LpBlock lps, int lp, int at) {
        History past = history;
        if (past.isFull()) {
            ranOutOfRoom = true;
            return false;
        }
        boolean counted;
        past.open(due.words(), at);
        recording = true;
        try {
            counted = lps.handle(due.view(at, current), this);
        } catch (RuntimeException e) {
            // The failure may belong to a future that never comes. If it is real, it recurs when the event is certain.
            past.abandon(due.words(), at);
            return false;
        } finally {
            recording = false;
        }
        count(counted);
        speculated++;
        long[] words = past.words();
        for (int created = past.keep(lp, counted); created < past.usedWords(); created += recordWords) {
            long target = words[created + EventLayout.TARGET];
            route((int) target, words[created + EventLayout.TIME], target).fillFrom(words, created, recordWords);
        }
        return true;
    }

    /** The LP's remaining events go round by the mail, so that an instant that was cut in two is rolled back. */
    private void postponeFrom(int first) {
        for (int at = first; at >= 0; at = ready.take()) {
            long[] words = due.words();
            post(due.timePs(at), words[at + EventLayout.TARGET]).fillFrom(words, at, recordWords);
        }
    }

    /** Handles and undoes an event twice. State outside the stores makes the second time differ from the first. */
    private void rehearse(LpBlock lps, int at) {
        long firstTrial = handleAndUndo(lps, at);
        if (handleAndUndo(lps, at) != firstTrial) {
            throw new IllegalStateException("LP " + due.lp(at) + " handled its event at " + due.timePs(at)
                    + " ps differently after a rollback, so the model keeps state outside its stores");
        }
    }

    private long handleAndUndo(LpBlock lps, int at) {
        history.open(due.words(), at);
        recording = true;
        try {
            int counted = lps.handle(due.view(at, current), this) ? 1 : 0;
            rehearsed += counted;
            return history.abandonWithFingerprint(due.words(), at) + counted;
        } catch (RuntimeException e) {
            // The handling that follows meets the same failure, and knows what to do with it.
            history.abandon(due.words(), at);
            return 0;
        } finally {
            recording = false;
        }
    }
}
