package org.rankwarp.internal.kernel.engine;

import java.util.Arrays;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.queue.OrderedEvents;
import org.rankwarp.internal.kernel.time.Time;

/** Handles one event at a time, in the strict order of time across all LPs. It is the other engines' reference. */
public final class SequentialEngine implements Engine {
    @Override
    public EngineStatistics run(Model model, RunObserver observer) {
        return new Run(model).execute(new ObserverPace(observer));
    }

    private static final class Run extends CheckedScheduler {
        private final Partition partition;
        private final LpBlock[] blocks;
        private final OrderedEvents queue;
        private final GlobalLane lane;
        private final Event current = new Event();
        private long laneDuePs;
        private long events;

        Run(Model model) {
            super(model.lookaheadPs());
            partition = Partition.of(model, 1);
            model.prepare(partition);
            blocks = new LpBlock[partition.blockCount()];
            Arrays.setAll(blocks, model::createBlock);
            ChunkPool pool = new ChunkPool();
            queue = new OrderedEvents(model.eventLayout(), pool, model.lookaheadPs());
            lane = new GlobalLane(model, pool);
            laneDuePs = lane.nextTimePs();
        }

        EngineStatistics execute(ObserverPace pace) {
            for (int lp = 0; lp < partition.lpCount(); lp++) {
                actAs(lp, 0);
                blocks[partition.blockOf(lp)].start(lp, this);
            }
            while (true) {
                long nowPs = handleNextEvent();
                long work = 1;
                if (nowPs == Time.NEVER) {
                    if (laneDuePs == Time.NEVER) {
                        return new EngineStatistics(true, events, 0, 0, 0);
                    }
                    nowPs = laneDuePs;
                    events += lane.runBefore(nowPs + 1, this);
                    laneDuePs = lane.nextTimePs();
                    work = ObserverPace.WORK_BETWEEN_LOOKS;
                }
                if (!pace.proceed(work, nowPs, events)) {
                    return new EngineStatistics(false, events, 0, 0, 0);
                }
            }
        }

        /** Returns the event's time, or {@link Time#NEVER} if the global step comes first or nothing is left. */
        private long handleNextEvent() {
            int ticket = queue.takeBefore(laneDuePs, current);
            if (ticket < 0) {
                return Time.NEVER;
            }
            long nowPs = current.timePs();
            int lp = current.lp();
            actAs(lp, nowPs);
            if (blocks[partition.blockOf(lp)].handle(current, this)) {
                events++;
            }
            queue.release(ticket);
            return nowPs;
        }

        @Override
        Event place(int lp, long timePs, long target) {
            if (lp != GLOBAL) {
                return queue.add(timePs, target, draft);
            }
            laneDuePs = Math.min(laneDuePs, timePs);
            return lane.events().add(timePs, target, draft);
        }
    }
}
