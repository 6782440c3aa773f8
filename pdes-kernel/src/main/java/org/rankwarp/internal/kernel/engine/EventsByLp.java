package org.rankwarp.internal.kernel.engine;

import org.rankwarp.internal.kernel.queue.DueEvents;
import org.rankwarp.internal.kernel.queue.ReadyQueue;
import org.rankwarp.internal.kernel.state.StateStore;

/** Groups a block's due events by LP in one pass, and visits the LPs that have any in ascending order. */
final class EventsByLp {
    private final DueEvents due;
    private final int recordShift;

    /** Per LP: how many events it has (high), and the index of the last of them (low). */
    private final long[] lists;

    private final long[] busyLps;
    private int[] previous = new int[0];
    private int scannedWord;

    EventsByLp(DueEvents due, int lpsPerBlock) {
        this.due = due;
        recordShift = Integer.numberOfTrailingZeros(due.recordWords());
        lists = new long[lpsPerBlock];
        busyLps = new long[Math.ceilDiv(lpsPerBlock, Long.SIZE)];
    }

    /** From here on LPs are counted from {@code firstLp}. */
    void group(int firstLp) {
        int count = due.usedWords() >> recordShift;
        if (previous.length < count) {
            previous = new int[count + count / 2];
        }
        int firstWord = busyLps.length;
        for (int index = 0; index < count; index++) {
            int lp = due.lp(index << recordShift) - firstLp;
            long list = lists[lp];
            previous[index] = (int) list;
            lists[lp] = StateStore.pack((int) (list >> Integer.SIZE) + 1, index);
            busyLps[lp >> 6] |= 1L << lp;
            firstWord = Math.min(firstWord, lp >> 6);
        }
        scannedWord = firstWord;
    }

    /** The lowest LP whose events are not loaded yet, or -1. */
    int nextLp() {
        while (scannedWord < busyLps.length) {
            long bits = busyLps[scannedWord];
            if (bits != 0) {
                return scannedWord << 6 | Long.numberOfTrailingZeros(bits);
            }
            scannedWord++;
        }
        return -1;
    }

    /** If the LP has just one event, removes it and returns its offset; else returns -1. */
    int takeOnlyEvent(int lp) {
        long list = lists[lp];
        if (list >> Integer.SIZE != 1) {
            return -1;
        }
        forget(lp);
        return (int) list << recordShift;
    }

    private void forget(int lp) {
        lists[lp] = 0;
        busyLps[lp >> 6] &= ~(1L << lp);
    }

    /** Moves an LP's events, if any, into the empty queue. */
    void load(int lp, ReadyQueue ready) {
        long list = lists[lp];
        forget(lp);
        int count = (int) (list >> Integer.SIZE);
        int[] offsets = ready.load(count);
        int index = (int) list;
        while (count > 0) {
            offsets[--count] = index << recordShift;
            index = previous[index];
        }
        ready.sortLoaded();
    }
}
