package org.rankwarp.internal.hardware.network;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;

/**
 * Densely numbered items by time, and those of one time in the order in which they were added. Ranks often act in step,
 * so items of one time are chained into a <em>run</em>, and only runs go through a heap. Their order also lets the
 * caller's passes over its own records go through memory in sequence.
 */
public final class TimeQueue {
    private static final int NONE = -1;

    // An item's words.
    private static final int RUN = 0;
    private static final int NEXT = 1;
    private static final int PREVIOUS = 2;
    private static final int ITEM_WORDS = 3;

    // A run's words. The head of a free run names the next free one.
    private static final int HEAD = 0;
    private static final int TAIL = 1;
    private static final int POSITION = 2;
    private static final int RUN_WORDS = 3;

    private static final int RECENT_BITS = 8;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private int[] items = new int[ITEM_WORDS << 10];
    private int[] runs = new int[RUN_WORDS << 10];

    /** By run, from 1. A free one has the time {@link Time#NEVER}. */
    private long[] timesPs = new long[1 << 10];

    /** One time can have several runs, of which the older comes first. */
    private long[] serials = new long[1 << 10];

    /** By a hash of the time: the run that was begun last. Forgetting one changes no order. */
    private final int[] recent = new int[1 << RECENT_BITS];

    /** A binary heap of runs from index 1, with their times. */
    private int[] heap = new int[1 << 10];

    private long[] keysPs = new long[1 << 10];
    private int heapSize;
    private int firstFreeRun;
    private long begun;

    public TimeQueue() {
        timesPs[0] = Time.NEVER;
    }

    public long earliestPs() {
        return heapSize == 0 ? Time.NEVER : keysPs[1];
    }

    /** The first item of a queue that is not empty. */
    public int first() {
        return runs[heap[1] * RUN_WORDS + HEAD];
    }

    /** Of an item that is queued. */
    public long timePs(int item) {
        return timesPs[items[item * ITEM_WORDS + RUN]];
    }

    /** Adds an item that is not queued, at a time before {@link Time#NEVER}. */
    public void add(long timePs, int item) {
        if (item >= items.length / ITEM_WORDS) {
            items = Arrays.copyOf(items, Math.multiplyExact(item + item / 2, ITEM_WORDS));
        }
        int slot = (int) ((timePs * SPREAD) >>> (Long.SIZE - RECENT_BITS));
        int run = recent[slot];
        int tail = NONE;
        if (timesPs[run] == timePs) {
            tail = runs[run * RUN_WORDS + TAIL];
            items[tail * ITEM_WORDS + NEXT] = item;
        } else {
            run = beginRun(timePs, item);
            recent[slot] = run;
        }
        runs[run * RUN_WORDS + TAIL] = item;
        items[item * ITEM_WORDS + RUN] = run;
        items[item * ITEM_WORDS + NEXT] = NONE;
        items[item * ITEM_WORDS + PREVIOUS] = tail;
    }

    public void remove(int item) {
        int run = items[item * ITEM_WORDS + RUN];
        int next = items[item * ITEM_WORDS + NEXT];
        int previous = items[item * ITEM_WORDS + PREVIOUS];
        if (previous == NONE) {
            runs[run * RUN_WORDS + HEAD] = next;
        } else {
            items[previous * ITEM_WORDS + NEXT] = next;
        }
        if (next != NONE) {
            items[next * ITEM_WORDS + PREVIOUS] = previous;
        } else if (previous != NONE) {
            runs[run * RUN_WORDS + TAIL] = previous;
        } else {
            endRun(run);
        }
    }

    /** All items, first to last. Adding them to an empty queue in this order gives an equal one. */
    public int[] inOrder() {
        // A sorted array is a heap too.
        int runCount = heapSize;
        int[] sorted = new int[runCount];
        int count = 0;
        for (int index = 0; index < runCount; index++) {
            sorted[index] = heap[1];
            takeFromHeap(1);
        }
        for (int run : sorted) {
            put(++heapSize, timesPs[run], run);
            for (int item = runs[run * RUN_WORDS + HEAD]; item != NONE; item = items[item * ITEM_WORDS + NEXT]) {
                count++;
            }
        }
        int[] order = new int[count];
        int index = 0;
        for (int run : sorted) {
            for (int item = runs[run * RUN_WORDS + HEAD]; item != NONE; item = items[item * ITEM_WORDS + NEXT]) {
                order[index++] = item;
            }
        }
        return order;
    }

    private int beginRun(long timePs, int head) {
        if (++heapSize == heap.length) {
            grow();
        }
        int run = heapSize;
        if (firstFreeRun != 0) {
            run = firstFreeRun;
            firstFreeRun = runs[run * RUN_WORDS + HEAD];
        }
        runs[run * RUN_WORDS + HEAD] = head;
        timesPs[run] = timePs;
        serials[run] = begun++;
        siftUp(heapSize, timePs, run);
        return run;
    }

    private void endRun(int run) {
        takeFromHeap(runs[run * RUN_WORDS + POSITION]);
        timesPs[run] = Time.NEVER;
        runs[run * RUN_WORDS + HEAD] = firstFreeRun;
        firstFreeRun = run;
    }

    /** The hole sinks to a leaf, which takes one comparison a level, and the last run rises from there. */
    private void takeFromHeap(int position) {
        int last = heapSize--;
        if (position == last) {
            return;
        }
        int hole = position;
        for (int child = 2 * hole; child < last; child = 2 * hole) {
            if (child + 1 < last) {
                long aheadPs = keysPs[child + 1] - keysPs[child];
                long ahead = aheadPs == 0 ? serials[heap[child + 1]] - serials[heap[child]] : aheadPs;
                child += (int) (ahead >>> (Long.SIZE - 1));
            }
            put(hole, keysPs[child], heap[child]);
            hole = child;
        }
        siftUp(hole, keysPs[last], heap[last]);
    }

    private void siftUp(int start, long keyPs, int run) {
        int hole = start;
        for (int parent = hole >> 1; parent > 0 && keysPs[parent] >= keyPs; parent = hole >> 1) {
            if (keysPs[parent] == keyPs && serials[heap[parent]] < serials[run]) {
                break;
            }
            put(hole, keysPs[parent], heap[parent]);
            hole = parent;
        }
        put(hole, keyPs, run);
    }

    private void put(int position, long keyPs, int run) {
        keysPs[position] = keyPs;
        heap[position] = run;
        runs[run * RUN_WORDS + POSITION] = position;
    }

    private void grow() {
        int length = heap.length + heap.length / 2;
        runs = Arrays.copyOf(runs, Math.multiplyExact(length, RUN_WORDS));
        heap = Arrays.copyOf(heap, length);
        keysPs = Arrays.copyOf(keysPs, length);
        timesPs = Arrays.copyOf(timesPs, length);
        serials = Arrays.copyOf(serials, length);
    }
}
