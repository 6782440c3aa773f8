package org.rankwarp.internal.kernel.queue;

import java.util.Arrays;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventVisitor;

/**
 * Yields due events in the order of time and key. Those known beforehand form a sorted run. One that a handler creates
 * joins the run's end if it belongs there, as most do, and a binary heap if not.
 */
public final class ReadyQueue {
    private static final int FIRST_CAPACITY = 64;

    private final DueEvents events;
    private final EventSorter sorter;
    private int[] run = new int[FIRST_CAPACITY];
    private int runStart;
    private int runEnd;
    private int[] heap = new int[FIRST_CAPACITY];
    private int heapSize;
    private int size;

    /** The latest new event, which cannot be ordered before its creator has set the key; or -1. */
    private int draft = -1;

    public ReadyQueue(DueEvents events) {
        this.events = events;
        this.sorter = new EventSorter(events);
    }

    /** An array with room for that many offsets, which the caller writes into the empty queue before it sorts. */
    public int[] room(int count) {
        if (run.length <= count) {
            run = new int[count + count / 2];
        }
        return run;
    }

    /** Starts the queue with that part of the {@link #room}. */
    public void sortLoaded(int from, int to) {
        runStart = from;
        runEnd = to;
        size = to - from;
        if (to - from == 2) {
            events.orderPair(run, from);
        } else if (to - from > 2) {
            sorter.sort(run, from, to);
        }
    }

    /** Adds an event, and moves the view to its record. */
    public Event add(long timePs, long target, Event view) {
        settle();
        size++;
        draft = events.create(timePs, target);
        return events.view(draft, view);
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** The offset of the first event, which stays in the queue, or -1. */
    public int peek() {
        settle();
        if (runStart == runEnd) {
            return heapSize == 0 ? -1 : heap[0];
        }
        return heapSize > 0 && events.precedes(heap[0], run[runStart]) ? heap[0] : run[runStart];
    }

    /** Removes the first event and returns its offset, or -1. Its record lasts until {@link #release}. */
    public int take() {
        if (size == 0) {
            return -1;
        }
        int only = draft;
        if (--size > 0 || only < 0) {
            return takeFirstInOrder();
        }
        draft = -1;
        return only;
    }

    private int takeFirstInOrder() {
        settle();
        if (heapSize > 0 && (runStart == runEnd || events.precedes(heap[0], run[runStart]))) {
            return takeFromHeap();
        }
        return run[runStart++];
    }

    void forEach(EventVisitor visitor) {
        settle();
        for (int i = runStart; i < runEnd; i++) {
            visitor.visit(events.words(), run[i]);
        }
        for (int i = 0; i < heapSize; i++) {
            visitor.visit(events.words(), heap[i]);
        }
    }

    public void release(int at) {
        events.free(at);
    }

    private void settle() {
        int at = draft;
        if (at < 0) {
            return;
        }
        draft = -1;
        if (runStart < runEnd && events.precedes(at, run[runEnd - 1])) {
            addToHeap(at);
            return;
        }
        if (runEnd == run.length) {
            makeRoomInRun();
        }
        run[runEnd++] = at;
    }

    private void makeRoomInRun() {
        int count = runEnd - runStart;
        int[] roomy = count > run.length / 2 ? new int[2 * run.length] : run;
        System.arraycopy(run, runStart, roomy, 0, count);
        run = roomy;
        runStart = 0;
        runEnd = count;
    }

    private void addToHeap(int at) {
        if (heapSize == heap.length) {
            heap = Arrays.copyOf(heap, 2 * heapSize);
        }
        siftUp(heapSize++, at);
    }

    private void siftUp(int start, int at) {
        int hole = start;
        while (hole > 0 && events.precedes(at, heap[(hole - 1) >> 1])) {
            heap[hole] = heap[(hole - 1) >> 1];
            hole = (hole - 1) >> 1;
        }
        heap[hole] = at;
    }

    /** The last entry nearly always belongs near the bottom, so the hole sinks all the way without comparing to it. */
    private int takeFromHeap() {
        int first = heap[0];
        int size = --heapSize;
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && events.precedes(heap[child + 1], heap[child])) {
                child++;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        siftUp(hole, heap[size]);
        return first;
    }
}
