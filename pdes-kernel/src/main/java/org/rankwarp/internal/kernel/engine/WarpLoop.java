package org.rankwarp.internal.kernel.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.queue.Calendar;
import org.rankwarp.internal.kernel.queue.Outboxes;
import org.rankwarp.internal.kernel.state.Journal;
import org.rankwarp.internal.kernel.time.Time;

/**
 * One run of the optimistic engine: the serial work between rounds. A round finds the GVT, runs the global step as far
 * as is certain, rolls back the LPs that late events have reached, and lets all LPs run on to the horizon.
 *
 * <p>Anti-messages spread to their end before any LP goes on. So no handler ever meets an event whose cause has been
 * undone, and cancellation always wins the race against the work that it cancels.
 */
final class WarpLoop extends BlockLoop {
    /** The room for all histories together, and the least for one. */
    private static final int HISTORY_WORDS_PER_THREAD = 1 << 22;

    private static final int LEAST_HISTORY_WORDS = 1 << 12;

    /** What processes add up after each round, so that all steer alike. */
    private static final int SPECULATED = 0;

    private static final int UNDONE = 1;
    private static final int OUT_OF_ROOM = 2;
    private static final int WISHES_TO_LOOK = 3;

    private static final long[] NO_SUMS = {};

    private final boolean redoesEveryEvent;

    /** The last one has no LPs: events for the global step wait there until they are certain. */
    private final SpeculativeBlock[] blocks;

    private final SpeculativeBlock laneQueue;
    private final List<SpeculativeRunner> runners = new ArrayList<>();
    private final int[] dueBlocks;
    private final int[] upsetBlocks;
    private final BlockDealer forwards;
    private final BlockDealer backwards;
    private final long[] tally = new long[Courier.MOST_SUMS];
    private int upsetCount;
    private long gvtPs;
    private long certainBeforePs;
    private long horizonPs;
    private long rounds;
    private boolean lookIsDue;

    WarpLoop(Model model, RunContext context, WorkerTeam team, int parallelThreshold, boolean redoesEveryEvent) {
        super(model, context, team.size());
        this.redoesEveryEvent = redoesEveryEvent;
        int count = partition.blockCount();
        long share = (long) HISTORY_WORDS_PER_THREAD * Math.min(threads, count) / count;
        int historyWords = (int) Math.max(LEAST_HISTORY_WORDS, share);
        blocks = new SpeculativeBlock[count + 1];
        for (int index = 0; index < count; index++) {
            History history =
                    new History(model.eventLayout(), partition.firstLp(index), partition.lpLimit(index), historyWords);
            blocks[index] = new SpeculativeBlock(index, model, history);
        }
        laneQueue = new SpeculativeBlock(count, model, new History(model.eventLayout(), 0, 0, 0));
        blocks[count] = laneQueue;
        runners.add(new SpeculativeRunner(this, pool, context.commitsOf(0), redoesEveryEvent));
        dueBlocks = new int[count];
        upsetBlocks = new int[count];
        forwards = new BlockDealer(team, parallelThreshold, dueBlocks, new Forwards());
        backwards = new BlockDealer(team, parallelThreshold, upsetBlocks, new Backwards());
    }

    /** Between epochs nothing is speculative, so that is when the observer looks. */
    EngineStatistics execute() {
        long[] allThreads = {threads};
        meet(allThreads);
        Optimism optimism = new Optimism(model.lookaheadPs(), (int) allThreads[0]);
        gvtPs = begin();
        for (boolean proceeds = true; proceeds && gvtPs != Time.NEVER; ) {
            lookIsDue = false;
            long lastStartPs = runEpoch(optimism);
            proceeds = !lookIsDue || look(lastStartPs, gvtPs);
        }
        collectFossils();
        return statistics(gvtPs == Time.NEVER, rounds, forwards.parallelDeals());
    }

    @Override
    Outboxes ownOutboxes() {
        return runners.getFirst().outboxes();
    }

    @Override
    Outboxes ownAntiOutboxes() {
        return runners.getFirst().rewinder().antiOutboxes();
    }

    @Override
    void deliverArrivals() {
        deliverFrom(0, true);
    }

    @Override
    void createBlock(int index) {
        Journal.adoptNewStores(blocks[index].history.journal());
        try {
            blocks[index].lps = model.createBlock(index);
        } finally {
            Journal.adoptNewStores(null);
        }
    }

    @Override
    Calendar calendarOf(int block) {
        return blocks[block].calendar;
    }

    @Override
    long earliestPs() {
        return Math.min(agenda.earliestPs(), laneDuePs());
    }

    @Override
    void tidy() {
        collectFossils();
    }

    @Override
    void showPending(EventVisitor visitor) {
        for (SpeculativeBlock block : blocks) {
            runners.getFirst().dropCancelled(block);
        }
        super.showPending(visitor);
    }

    @Override
    void showPendingOfGlobalStep(EventVisitor visitor) {
        super.showPendingOfGlobalStep(visitor);
        laneQueue.calendar.forEach(visitor);
    }

    /** Returns the GVT of its last round. */
    private long runEpoch(Optimism optimism) {
        horizonPs = optimism.begin(gvtPs);
        while (true) {
            long startPs = gvtPs;
            runRound();
            optimism.noteRound(tally[SPECULATED], tally[UNDONE], tally[OUT_OF_ROOM] > 0);
            lookIsDue |= tally[WISHES_TO_LOOK] > 0;
            if (gvtPs >= horizonPs) {
                optimism.reached();
                return startPs;
            }
            if (optimism.isHopeless()) {
                optimism.gaveUp(gvtPs);
                retreat();
                return startPs;
            }
        }
    }

    private void runRound() {
        rounds++;
        Arrays.fill(tally, 0);
        certainBeforePs = Math.min(horizonPs, Time.plusOrNever(gvtPs, model.lookaheadPs()));
        boolean laneRuns = laneDuePs() < certainBeforePs;
        if (laneRuns) {
            SpeculativeRunner own = runners.getFirst();
            own.commitToLane(laneQueue, certainBeforePs, lane);
            countOnFirstProcess(own.runGlobalStep(lane, certainBeforePs));
            deliverArrivals();
        }
        settleArrivals();
        runBlocks();
        tally[WISHES_TO_LOOK] = wishToLook(laneRuns ? ObserverPace.WORK_BETWEEN_LOOKS : forwards.lastWork());
        gvtPs = meet(tally);
    }

    private long laneDuePs() {
        return Math.min(lane.nextTimePs(), laneQueue.calendar.earliestPs());
    }

    private void runBlocks() {
        int dueCount = agenda.listDueBefore(horizonPs, dueBlocks);
        int workers = forwards.deal(dueCount);
        for (int i = 0; i < dueCount; i++) {
            agenda.set(dueBlocks[i], blocks[dueBlocks[i]].nextPs);
        }
        for (int worker = 0; worker < workers; worker++) {
            SpeculativeRunner runner = runners.get(worker);
            events += runner.events();
            rolledBack += runner.rehearsed();
            tally[SPECULATED] += runner.speculated();
            tally[OUT_OF_ROOM] += runner.ranOutOfRoom() ? 1 : 0;
            runner.resetCounts();
            deliverFrom(worker, false);
        }
    }

    private void settleArrivals() {
        do {
            while (upsetCount > 0) {
                rollBackUpsetBlocks();
            }
            meet(NO_SUMS);
        } while (courier != null && courier.carriedAny());
    }

    private void rollBackUpsetBlocks() {
        Arrays.sort(upsetBlocks, 0, upsetCount);
        int workers = backwards.deal(upsetCount);
        for (int i = 0; i < upsetCount; i++) {
            blocks[upsetBlocks[i]].upset = false;
        }
        upsetCount = 0;
        for (int worker = 0; worker < workers; worker++) {
            collectRollbacks(worker);
        }
    }

    /** Takes back all that is not yet certain. */
    private void retreat() {
        for (SpeculativeBlock block : blocks) {
            if (block.history.latestPs() >= gvtPs) {
                runners.getFirst().rewinder().retreat(block, gvtPs);
            }
        }
        collectRollbacks(0);
        settleArrivals();
    }

    private void collectFossils() {
        for (SpeculativeBlock block : blocks) {
            runners.getFirst().collectFossils(block, gvtPs);
        }
    }

    private void collectRollbacks(int worker) {
        Rewinder rewinder = runners.get(worker).rewinder();
        events -= rewinder.undoneEvents();
        rolledBack += rewinder.undoneEvents();
        tally[UNDONE] += rewinder.undone();
        rewinder.resetCounts();
        deliverFrom(worker, false);
    }

    private void deliverFrom(int worker, boolean knownEverywhere) {
        Outboxes outboxes = runners.get(worker).outboxes();
        for (int to = outboxes.nextDestination(); to >= 0; to = outboxes.nextDestination()) {
            if (to < laneQueue.index || sendAbroad(outboxes, to, knownEverywhere, false)) {
                deliver(outboxes, blocks[to], worker);
            }
        }
        Outboxes antis = runners.get(worker).rewinder().antiOutboxes();
        for (int to = antis.nextDestination(); to >= 0; to = antis.nextDestination()) {
            if (to < laneQueue.index || sendAbroad(antis, to, knownEverywhere, true)) {
                deliverAntiMessages(antis, blocks[to]);
            }
        }
    }

    private void deliver(Outboxes outboxes, SpeculativeBlock block, int worker) {
        int to = block.index;
        int count = mayBeLate(outboxes, block)
                ? outboxes.deliver(to, block.arrivals)
                : outboxes.deliver(to, block.calendar);
        crossThreadEvents += worker == block.lastWorker ? 0 : count;
        if (to != laneQueue.index) {
            agenda.lower(to, Math.min(block.arrivals.earliestPs(), block.duePs(threads, certainBeforePs)));
        }
    }

    private void deliverAntiMessages(Outboxes antis, SpeculativeBlock block) {
        if (mayBeLate(antis, block)) {
            antis.deliver(block.index, block.antiArrivals);
            agenda.lower(block.index, block.antiArrivals.earliestPs());
        } else {
            antis.deliver(block.index, block.antiMessages());
        }
    }

    /** If the block may have passed the time of some of its mail, it is listed as upset. */
    private boolean mayBeLate(Outboxes outboxes, SpeculativeBlock block) {
        if (outboxes.earliestPs(block.index) > block.history.latestPs()) {
            return false;
        }
        if (!block.upset) {
            block.upset = true;
            upsetBlocks[upsetCount++] = block.index;
        }
        return true;
    }

    private abstract class Pass implements BlockDealer.Job {
        @Override
        public final void equip(int workers) {
            while (runners.size() < workers) {
                EventVisitor commits = context.commitsOf(runners.size());
                runners.add(new SpeculativeRunner(WarpLoop.this, pool.sibling(), commits, redoesEveryEvent));
            }
        }
    }

    private final class Forwards extends Pass {
        @Override
        public void run(int worker, int block) {
            runners.get(worker).speculate(blocks[block], worker, gvtPs, horizonPs);
        }

        @Override
        public long work(int worker) {
            return runners.get(worker).work();
        }
    }

    private final class Backwards extends Pass {
        @Override
        public void run(int worker, int block) {
            runners.get(worker).rewinder().settle(blocks[block]);
        }

        @Override
        public long work(int worker) {
            return runners.get(worker).rewinder().work();
        }
    }
}
