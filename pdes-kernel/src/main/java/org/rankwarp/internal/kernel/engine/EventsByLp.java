package org.rankwarp.internal.kernel.engine;

import org.rankwarp.internal.kernel.queue.DueEvents;
import org.rankwarp.internal.kernel.queue.ReadyQueue;

/** Groups a block's due events by LP in one pass, and lists the LPs that have any. */
final class EventsByLp {
    private static final int NONE = -1;

    private final DueEvents due;
    private final int recordShift;

    /** For a busy LP, the index of its last event. */
    private final int[] newest;

    /** A bit for each LP that has an event, and for each that has several. */
    private final long[] busy;

    private final long[] crowded;

    /** For each busy LP, the offset of its only event, or the complement of its last event's index. */
    private final int[] listed;

    /** For each event, the index of the same LP's event before it. */
    private int[] previous = {};

    private int eventCount;
    private int lowestLp;
    private int highestLp;

    EventsByLp(DueEvents due, int lpsPerBlock) {
        this.due = due;
        recordShift = Integer.numberOfTrailingZeros(due.recordWords());
        newest = new int[lpsPerBlock];
        listed = new int[lpsPerBlock];
        busy = new long[Math.ceilDiv(lpsPerBlock, Long.SIZE)];
        crowded = new long[busy.length];
    }

    /** From here on LPs are counted from {@code firstLp}. */
    void group(int firstLp) {
        int count = due.usedWords() >> recordShift;
        if (previous.length < count) {
            previous = new int[count + count / 2];
        }
        int lowest = newest.length;
        int highest = -1;
        for (int index = 0; index < count; index++) {
            int lp = due.lp(index << recordShift) - firstLp;
            long marks = busy[lp >> 6];
            long seen = marks >>> lp & 1;
            busy[lp >> 6] = marks | 1L << lp;
            crowded[lp >> 6] |= seen << lp;
            previous[index] = newest[lp] | ((int) seen - 1);
            newest[lp] = index;
            lowest = Math.min(lowest, lp);
            highest = Math.max(highest, lp);
        }
        eventCount = count;
        lowestLp = lowest;
        highestLp = highest;
    }

    /**
     * Returns how many LPs are busy. Those with one event come first and then the others, each in ascending order, so
     * that the processor can predict which kind is next.
     */
    int listBusyLps() {
        int count = 0;
        for (int word = lowestLp >> 6; word <= highestLp >> 6; word++) {
            for (long marks = busy[word] & ~crowded[word]; marks != 0; marks &= marks - 1) {
                listed[count++] = newest[word << 6 | Long.numberOfTrailingZeros(marks)] << recordShift;
            }
            busy[word] = 0;
        }
        for (int word = lowestLp >> 6; word <= highestLp >> 6; word++) {
            for (long marks = crowded[word]; marks != 0; marks &= marks - 1) {
                listed[count++] = ~newest[word << 6 | Long.numberOfTrailingZeros(marks)];
            }
            crowded[word] = 0;
        }
        return count;
    }

    /** Returns the offset of the first event of the LP at that place in the list, and moves its others to the queue. */
    int takeFirstEvent(int place, ReadyQueue ready) {
        int entry = listed[place];
        if (entry >= 0) {
            return entry;
        }
        load(~entry, ready);
        return ready.take();
    }

    /** In place of listing: moves an LP's events, if any, into the empty queue. */
    void loadIfBusy(int lp, ReadyQueue ready) {
        if ((busy[lp >> 6] & 1L << lp) != 0) {
            busy[lp >> 6] &= ~(1L << lp);
            crowded[lp >> 6] &= ~(1L << lp);
            load(newest[lp], ready);
        }
    }

    /** They keep the order in which they came, which is often sorted already. */
    private void load(int lastIndex, ReadyQueue ready) {
        int[] offsets = ready.room(eventCount);
        int start = eventCount;
        for (int index = lastIndex; index != NONE; index = previous[index]) {
            offsets[--start] = index << recordShift;
        }
        ready.sortLoaded(start, eventCount);
    }
}
