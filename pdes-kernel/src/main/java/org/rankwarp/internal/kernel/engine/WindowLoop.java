package org.rankwarp.internal.kernel.engine;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.queue.Calendar;
import org.rankwarp.internal.kernel.queue.Outboxes;
import org.rankwarp.internal.kernel.time.Time;

/** One run of the conservative engine: the serial work between windows. */
final class WindowLoop extends BlockLoop implements BlockDealer.Job {
    private final BlockState[] blocks;
    private final List<BlockRunner> runners = new ArrayList<>();
    private final int[] dueBlocks;
    private final BlockDealer dealer;
    private long endPs;

    WindowLoop(Model model, RunContext context, WorkerTeam team, int parallelThreshold) {
        super(model, context, team.size());
        blocks = new BlockState[partition.blockCount()];
        for (int index = 0; index < blocks.length; index++) {
            blocks[index] = new BlockState(index, model);
        }
        dueBlocks = new int[blocks.length];
        runners.add(new BlockRunner(this, pool, context.commitsOf(0)));
        dealer = new BlockDealer(team, parallelThreshold, dueBlocks, this);
    }

    EngineStatistics execute() {
        long[] wishesToLook = new long[1];
        long windows = 0;
        long nextPs = begin();
        for (boolean proceeds = true; proceeds && nextPs != Time.NEVER; windows++) {
            long startPs = nextPs;
            endPs = Time.plusOrNever(startPs, model.lookaheadPs());
            boolean laneRan = runGlobalStep();
            runBlocks();
            wishesToLook[0] = wishToLook(laneRan ? ObserverPace.WORK_BETWEEN_LOOKS : dealer.lastWork());
            nextPs = meet(wishesToLook);
            proceeds = wishesToLook[0] == 0 || look(startPs, nextPs);
        }
        return statistics(nextPs == Time.NEVER, windows, dealer.parallelDeals());
    }

    @Override
    public void equip(int workers) {
        while (runners.size() < workers) {
            runners.add(new BlockRunner(this, pool.sibling(), context.commitsOf(runners.size())));
        }
    }

    @Override
    public void run(int worker, int block) {
        runners.get(worker).run(blocks[block], worker, endPs);
    }

    @Override
    public long work(int worker) {
        return runners.get(worker).work();
    }

    @Override
    Outboxes ownOutboxes() {
        return runners.getFirst().outboxes();
    }

    @Override
    void deliverArrivals() {
        deliverFrom(0, true);
    }

    @Override
    void createBlock(int index) {
        blocks[index].lps = model.createBlock(index);
    }

    @Override
    Calendar calendarOf(int block) {
        return blocks[block].calendar;
    }

    @Override
    long earliestPs() {
        return Math.min(agenda.earliestPs(), lane.nextTimePs());
    }

    @Override
    void tidy() {}

    private boolean runGlobalStep() {
        if (lane.nextTimePs() >= endPs) {
            return false;
        }
        countOnFirstProcess(runners.getFirst().runGlobalStep(lane, endPs));
        deliverArrivals();
        return true;
    }

    private void runBlocks() {
        int dueCount = agenda.listDueBefore(endPs, dueBlocks);
        int workers = dealer.deal(dueCount);
        for (int i = 0; i < dueCount; i++) {
            agenda.set(dueBlocks[i], blocks[dueBlocks[i]].nextPs);
        }
        for (int worker = 0; worker < workers; worker++) {
            BlockRunner runner = runners.get(worker);
            events += runner.events();
            runner.resetCounts();
            deliverFrom(worker, false);
        }
    }

    private void deliverFrom(int worker, boolean knownEverywhere) {
        Outboxes outboxes = runners.get(worker).outboxes();
        for (int to = outboxes.nextDestination(); to >= 0; to = outboxes.nextDestination()) {
            if (to < blocks.length) {
                BlockState block = blocks[to];
                int count = outboxes.deliver(to, block.calendar);
                crossThreadEvents += worker == block.lastWorker ? 0 : count;
                agenda.set(to, block.duePs(threads, endPs));
            } else if (sendAbroad(outboxes, to, knownEverywhere, false)) {
                int count = outboxes.deliver(to, lane.events().calendar());
                crossThreadEvents += worker == 0 ? 0 : count;
            }
        }
    }
}
