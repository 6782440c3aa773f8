package org.rankwarp.internal.kernel.queue;

import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.time.Time;

/** A priority queue of any number of events, in the strict order of time and key. It sorts a small batch at a time. */
public final class OrderedEvents {
    private final Calendar calendar;
    private final DueEvents due;
    private final ReadyQueue ready;
    private final ChunkPool pool;
    private final long longestBatchPs;

    /** Events before this time are in the ready queue; the others are in the calendar. */
    private long horizonPs;

    /** A batch spans at most {@code longestBatchPs}, so that few new events fall inside it. */
    public OrderedEvents(EventLayout layout, ChunkPool pool, long longestBatchPs) {
        this.calendar = new Calendar(layout, 0);
        this.due = new DueEvents(layout);
        this.ready = new ReadyQueue(due);
        this.pool = pool;
        this.longestBatchPs = longestBatchPs;
    }

    /** For deliveries in bulk, which must be no earlier than any end passed to {@link #takeBefore}. */
    public Calendar calendar() {
        return calendar;
    }

    /** Adds an event, and moves the view to its record. */
    public Event add(long timePs, long target, Event view) {
        return timePs < horizonPs ? ready.add(timePs, target, view) : calendar.add(timePs, target, pool, view);
    }

    /** The time of the first event, or {@link Time#NEVER}. */
    public long earliestPs() {
        int first = ready.peek();
        return first >= 0 ? due.timePs(first) : calendar.earliestPs();
    }

    /**
     * Removes the first event if it is before {@code endPs}, and moves the view to it.
     *
     * @return a ticket for {@link #release}, or -1
     */
    public int takeBefore(long endPs, Event view) {
        int first = ready.peek();
        if (first >= 0 ? due.timePs(first) >= endPs : !refill(endPs)) {
            return -1;
        }
        int at = ready.take();
        due.view(at, view);
        return at;
    }

    /** Shows all events, in no order. */
    public void forEach(EventVisitor visitor) {
        ready.forEach(visitor);
        calendar.forEach(visitor);
    }

    public void release(int ticket) {
        ready.release(ticket);
    }

    private boolean refill(long endPs) {
        long earliestPs = calendar.earliestPs();
        if (earliestPs >= endPs) {
            return false;
        }
        long limitPs = Math.min(endPs, Time.plusOrNever(earliestPs, longestBatchPs));
        horizonPs = Math.min(limitPs, calendar.endOfSmallBatchPs());
        due.clear();
        calendar.takeBefore(horizonPs, due, pool);
        int count = due.usedWords() / due.recordWords();
        int[] offsets = ready.room(count);
        for (int i = 0; i < count; i++) {
            offsets[i] = i * due.recordWords();
        }
        ready.sortLoaded(0, count);
        return true;
    }
}
