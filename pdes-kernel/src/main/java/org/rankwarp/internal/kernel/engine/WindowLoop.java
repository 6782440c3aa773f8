package org.rankwarp.internal.kernel.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.queue.Calendar;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.queue.Outboxes;
import org.rankwarp.internal.kernel.time.Time;

/** One run of the conservative engine: the serial work between windows, and the sharing of blocks among threads. */
final class WindowLoop {
    /** After a window this many times the threshold, the next one calls in all threads without waiting to see. */
    private static final int CLEARLY_LARGE = 4;

    /** A block with more undigested deliveries than this per thread runs just to file them, which frees chunks. */
    private static final int MOST_DELIVERIES_PER_THREAD = 4;

    /** Ints to a pair of cache lines: each thread's cursor has its own. */
    private static final int CURSOR_STRIDE = 32;

    private final Model model;
    private final WorkerTeam team;
    private final int parallelThreshold;
    private final Partition partition;
    private final BlockState[] blocks;
    private final Agenda agenda;
    private final ChunkPool pool = new ChunkPool();
    private final GlobalLane lane;
    private final List<BlockRunner> runners = new ArrayList<>();
    private final AtomicIntegerArray cursors;
    private final IntConsumer shareOfWindow = this::runShare;
    private final int[] dueBlocks;

    private int dueCount;
    private int firstShared;
    private int workers;
    private long endPs;
    private long events;
    private long lastWindowWork;
    private long windows;
    private long parallelWindows;
    private long crossThreadEvents;

    WindowLoop(Model model, WorkerTeam team, int parallelThreshold) {
        this.model = model;
        this.team = team;
        this.parallelThreshold = parallelThreshold;
        partition = Partition.of(model, team.size());
        model.prepare(partition);
        // With a few ticks to a window, little of the tick that its end cuts is filed twice.
        int tickShift = Math.max(0, Long.numberOfTrailingZeros(Long.highestOneBit(model.lookaheadPs())) - 1);
        blocks = new BlockState[partition.blockCount()];
        for (int index = 0; index < blocks.length; index++) {
            blocks[index] = new BlockState(index, new Calendar(model.eventLayout(), tickShift));
        }
        agenda = new Agenda(blocks.length);
        dueBlocks = new int[blocks.length];
        lane = new GlobalLane(model, pool);
        runners.add(new BlockRunner(model, partition, pool));
        cursors = new AtomicIntegerArray((Math.min(team.size(), blocks.length) + 1) * CURSOR_STRIDE);
    }

    EngineStatistics execute(ObserverPace pace) {
        boolean finished = true;
        for (long startPs = nextStartPs(); startPs != Time.NEVER; startPs = nextStartPs()) {
            endPs = Time.plusOrNever(startPs, model.lookaheadPs());
            windows++;
            boolean laneRan = runGlobalStep();
            runBlocks();
            if (!pace.proceed(laneRan ? ObserverPace.WORK_BETWEEN_LOOKS : lastWindowWork, startPs, events)) {
                finished = nextStartPs() == Time.NEVER;
                break;
            }
        }
        return new EngineStatistics(finished, events, windows, parallelWindows, crossThreadEvents);
    }

    private long nextStartPs() {
        return Math.min(agenda.earliestPs(), lane.nextTimePs());
    }

    private boolean runGlobalStep() {
        if (lane.nextTimePs() >= endPs) {
            return false;
        }
        events += lane.runBefore(endPs, runners.getFirst().forGlobalStep());
        deliverFrom(0);
        return true;
    }

    private void runBlocks() {
        dueCount = agenda.listDueBefore(endPs, dueBlocks);
        long workAlone = lastWindowWork >= (long) CLEARLY_LARGE * parallelThreshold ? 0 : parallelThreshold;
        BlockRunner own = runners.getFirst();
        firstShared = 0;
        while (firstShared < dueCount && own.work() < workAlone) {
            own.run(blocks[dueBlocks[firstShared++]], 0, endPs);
        }
        workers = Math.clamp(dueCount - firstShared, 1, team.size());
        if (firstShared < dueCount) {
            runShared();
        }
        for (int i = 0; i < dueCount; i++) {
            agenda.set(dueBlocks[i], blocks[dueBlocks[i]].nextPs);
        }
        lastWindowWork = 0;
        for (int worker = 0; worker < workers; worker++) {
            BlockRunner runner = runners.get(worker);
            events += runner.events();
            lastWindowWork += runner.work();
            runner.resetCounts();
            deliverFrom(worker);
        }
    }

    private void runShared() {
        while (runners.size() < workers) {
            runners.add(new BlockRunner(model, partition, pool.sibling()));
        }
        for (int worker = 0; worker < workers; worker++) {
            cursors.set(cursorOf(worker), shareStart(worker) + 1);
        }
        parallelWindows += workers > 1 ? 1 : 0;
        team.onEachWorker(workers, shareOfWindow);
    }

    /** A thread runs its own run of blocks, which stays the same while the windows are alike, then helps the others. */
    private void runShare(int worker) {
        BlockRunner runner = runners.get(worker);
        runner.run(blocks[dueBlocks[shareStart(worker)]], worker, endPs);
        for (int step = 0; step < workers; step++) {
            int owner = (worker + step) % workers;
            int cursor = cursorOf(owner);
            int limit = shareStart(owner + 1);
            while (cursors.get(cursor) < limit) {
                int claimed = cursors.getAndIncrement(cursor);
                if (claimed < limit) {
                    runner.run(blocks[dueBlocks[claimed]], worker, endPs);
                }
            }
        }
    }

    private static int cursorOf(int worker) {
        return (worker + 1) * CURSOR_STRIDE;
    }

    private int shareStart(int worker) {
        return firstShared + (int) ((long) (dueCount - firstShared) * worker / workers);
    }

    private void deliverFrom(int worker) {
        Outboxes outboxes = runners.get(worker).outboxes();
        for (int to = outboxes.nextDestination(); to >= 0; to = outboxes.nextDestination()) {
            if (to == blocks.length) {
                int count = outboxes.deliver(to, lane.events().calendar());
                crossThreadEvents += worker == 0 ? 0 : count;
                continue;
            }
            BlockState block = blocks[to];
            int count = outboxes.deliver(to, block.calendar);
            crossThreadEvents += worker == block.lastWorker ? 0 : count;
            // A block that has not started stays due at time 0.
            long duePs = block.lps == null ? 0 : block.calendar.earliestPs();
            boolean crowded = block.calendar.inboxDeliveries() > MOST_DELIVERIES_PER_THREAD * team.size();
            agenda.set(to, crowded ? Math.min(duePs, endPs) : duePs);
        }
    }
}
