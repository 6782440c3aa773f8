package org.rankwarp.internal.bench.allocation;

import java.lang.management.ManagementFactory;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.simulator.result.RunCost;

/**
 * The bytes that all threads allocated, and the events that were committed, from a run's first report of progress.
 *
 * @param typicalBytesPerEvent the median over the intervals between reports, or NaN if they were too few
 */
record Tally(long bytes, long events, double typicalBytesPerEvent) {
    private static final int FEWEST_INTERVALS = 3;
    private static final int MOST_REPORTS = 4096;

    /** The simulation tells its progress on the thread that calls it. */
    static Tally of(Function<ProgressListener, RunCost> simulation) {
        com.sun.management.ThreadMXBean threads =
                ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
        long caller = Thread.currentThread().threadId();
        long[] bytes = new long[MOST_REPORTS];
        long[] events = new long[MOST_REPORTS];
        int[] reports = {0};
        bytes[0] = threads.getTotalThreadAllocatedBytes();
        RunCost cost = simulation.apply((_, _, committed) -> {
            if (Thread.currentThread().threadId() == caller && reports[0] < MOST_REPORTS) {
                bytes[reports[0]] = threads.getTotalThreadAllocatedBytes();
                events[reports[0]++] = committed;
            }
            return true;
        });
        long allBytes = threads.getTotalThreadAllocatedBytes() - bytes[0];
        double[] rates = IntStream.range(1, reports[0])
                .filter(at -> events[at] > events[at - 1])
                .mapToDouble(at -> (double) (bytes[at] - bytes[at - 1]) / (double) (events[at] - events[at - 1]))
                .sorted()
                .toArray();
        return new Tally(
                allBytes,
                cost.events() - events[0],
                rates.length < FEWEST_INTERVALS ? Double.NaN : rates[rates.length / 2]);
    }

    /** What this run added to a shorter one. Its typical rate stays. */
    Tally minus(Tally other) {
        return new Tally(bytes - other.bytes, events - other.events, typicalBytesPerEvent);
    }

    double bytesPerEvent() {
        return (double) bytes / events;
    }
}
