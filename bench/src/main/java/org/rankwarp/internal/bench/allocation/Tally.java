package org.rankwarp.internal.bench.allocation;

import java.lang.management.ManagementFactory;
import java.util.function.Function;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.simulator.result.RunCost;

/** The bytes that all threads allocated, and the events that were committed, from a run's first report of progress. */
record Tally(long bytes, long events) {
    /** The simulation tells its progress on the thread that calls it. */
    static Tally of(Function<ProgressListener, RunCost> simulation) {
        com.sun.management.ThreadMXBean threads =
                ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
        long caller = Thread.currentThread().threadId();
        long[] start = {threads.getTotalThreadAllocatedBytes(), -1};
        RunCost cost = simulation.apply((_, _, events) -> {
            if (Thread.currentThread().threadId() == caller && start[1] < 0) {
                start[0] = threads.getTotalThreadAllocatedBytes();
                start[1] = events;
            }
            return true;
        });
        return new Tally(threads.getTotalThreadAllocatedBytes() - start[0], cost.events() - Math.max(0, start[1]));
    }

    Tally minus(Tally other) {
        return new Tally(bytes - other.bytes, events - other.events);
    }

    double bytesPerEvent() {
        return (double) bytes / events;
    }
}
