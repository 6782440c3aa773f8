package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.queue.Calendar;
import org.rankwarp.internal.kernel.queue.ChunkPool;
import org.rankwarp.internal.kernel.queue.DueEvents;
import org.rankwarp.internal.kernel.queue.ReadyQueue;
import org.rankwarp.internal.kernel.random.CounterRandom;

/** The hold model on the kernel's queues: an operation takes one event out, and puts a later one in. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class QueueBenchmark extends Micro {
    private static final int EVENTS = 1 << 18;
    private static final EventLayout LAYOUT = new EventLayout(4, 2);
    private static final int WINDOW_SHIFT = 20;
    private static final long WINDOW_PS = 1L << WINDOW_SHIFT;

    @Param({"65536", "256"})
    @FirstIsQuick
    public int pending;

    private final Event view = new Event();
    private final ChunkPool pool = new ChunkPool();
    private final DueEvents due = new DueEvents(LAYOUT);
    private final DueEvents ready = new DueEvents(LAYOUT);
    private final Calendar calendar = new Calendar(LAYOUT, WINDOW_SHIFT);
    private final ReadyQueue queue = new ReadyQueue(ready);
    private long created;

    /** Windows are whole, so one call's surplus counts towards the next. */
    private long owed;

    @Setup
    public void fill() {
        for (int event = 0; event < pending; event++) {
            key(calendar.add(later(0), event, pool, view));
            key(queue.add(later(0), event, view));
        }
    }

    /** Takes the events out a window at a time, unsorted. */
    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public long calendar() {
        for (owed += scaled(EVENTS); owed > 0; owed -= due.usedWords() / LAYOUT.words()) {
            due.clear();
            calendar.takeBefore(calendar.earliestPs() + WINDOW_PS, due, pool);
            for (int at = 0; at < due.usedWords(); at += LAYOUT.words()) {
                key(calendar.add(later(due.timePs(at)), due.lp(at), pool, view));
            }
        }
        return created;
    }

    /** Takes them out in strict order. */
    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public long ordered() {
        for (int left = scaled(EVENTS); left > 0; left--) {
            int at = queue.take();
            key(queue.add(later(ready.timePs(at)), ready.lp(at), view));
            queue.release(at);
        }
        return created;
    }

    private long later(long nowPs) {
        return nowPs + WINDOW_PS + CounterRandom.below(CounterRandom.bits(1, created), 2 * WINDOW_PS);
    }

    private void key(Event event) {
        event.set(EventLayout.FIRST_KEY, created++);
        event.set(EventLayout.FIRST_KEY + 1, 0);
    }
}
