package org.rankwarp.internal.kernel.engine;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.queue.DueEvents;
import org.rankwarp.internal.kernel.queue.Outboxes;
import org.rankwarp.internal.kernel.queue.ReadyQueue;

/** One thread of the conservative engine. It runs a block through a window, one LP after another. */
sealed class BlockRunner extends CheckedScheduler permits SpeculativeRunner {
    final ChunkPool pool;
    final DueEvents due;
    final ReadyQueue ready;
    final Event current = new Event();

    private final Model model;
    private final Partition partition;
    private final NewEvents created;
    private final EventsByLp byLp;

    private long endPs;
    private long putOff;
    private long starts;
    private long work;

    BlockRunner(BlockLoop loop, ChunkPool pool, @Nullable EventVisitor commits) {
        super(loop.model, commits);
        this.model = loop.model;
        this.partition = loop.partition;
        this.pool = pool;
        created = new NewEvents(model.eventLayout(), partition, loop.destinations, pool);
        due = new DueEvents(model.eventLayout());
        byLp = new EventsByLp(due, partition.lpLimit(0) - partition.firstLp(0));
        ready = new ReadyQueue(due);
    }

    Outboxes outboxes() {
        return created.outboxes;
    }

    /** Events since the last reset. */
    long events() {
        return work - starts - putOff;
    }

    /** Calls into the model since the last reset. */
    long work() {
        return work;
    }

    void resetCounts() {
        putOff = 0;
        starts = 0;
        work = 0;
    }

    /** Runs the global step, whose events all go through the outboxes, and returns how many it was handed. */
    long runGlobalStep(GlobalLane lane, long laneEndPs) {
        created.begin(null, 0);
        endPs = 0;
        long handled = lane.runBefore(laneEndPs, this);
        created.flush();
        return handled;
    }

    void run(BlockState block, int worker, long windowEndPs) {
        created.begin(block, windowEndPs);
        endPs = windowEndPs;
        takeDue(block, windowEndPs);
        int firstLp = partition.firstLp(block.index);
        byLp.group(firstLp);
        LpBlock lps = block.lps;
        if (lps == null) {
            block.lps = start(block.index);
        } else {
            lps.warm(due.usedWords() / recordWords);
            runBusyLps(lps);
        }
        created.flush();
        block.lastWorker = worker;
        block.nextPs = block.calendar.earliestPs();
    }

    final long endPs() {
        return endPs;
    }

    void takeDue(BlockState block, long windowEndPs) {
        due.clear();
        block.calendar.takeBefore(windowEndPs, due, pool);
    }

    /** Each LP starts and runs on at once, so that the first events of millions are never held together. */
    private LpBlock start(int block) {
        LpBlock lps = model.createBlock(block);
        int firstLp = partition.firstLp(block);
        int lpLimit = partition.lpLimit(block);
        for (int lp = firstLp; lp < lpLimit; lp++) {
            byLp.loadIfBusy(lp - firstLp, ready);
            actAs(lp, 0);
            lps.start(lp, this);
            commitSkipped();
            runLp(lps, lp, ready.take());
        }
        starts += lpLimit - firstLp;
        work += lpLimit - firstLp;
        return lps;
    }

    private void runBusyLps(LpBlock lps) {
        int count = byLp.listBusyLps();
        for (int place = 0; place < count; place++) {
            int first = byLp.takeFirstEvent(place, ready);
            runLp(lps, due.lp(first), first);
        }
    }

    /** Handles the event at {@code first}, and then those in the ready queue. */
    void runLp(LpBlock lps, int lp, int first) {
        int at = first;
        while (at >= 0) {
            Event event = due.view(at, current);
            actAs(lp, event.timePs());
            count(handleForGood(lps, event));
            created.flushIfHalfFull();
            if (ready.isEmpty()) {
                return;
            }
            ready.release(at);
            at = ready.take();
        }
    }

    final void count(boolean isEvent) {
        work++;
        if (!isEvent) {
            putOff++;
        }
    }

    @Override
    Event place(int lp, long timePs, long target) {
        // Only an LP's events to itself can fall inside a window of one lookahead.
        return timePs < endPs ? ready.add(timePs, target, draft) : created.add(timePs, target);
    }

    @Override
    Event placeBeyondLookahead(int lp, long timePs, long target) {
        return created.add(timePs, target);
    }

    @Override
    public boolean skipTo(long timePs) {
        if (timePs >= endPs || timePs < nowPs() || !ready.isEmpty()) {
            return false;
        }
        actAs(actingLp(), timePs);
        work++;
        return true;
    }

    /** Puts an event among those that are handed over when all blocks have run. It must fall inside the window. */
    final Event post(long timePs, long target) {
        return created.add(timePs, target);
    }
}
