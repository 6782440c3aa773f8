package org.rankwarp.internal.workloads.trace;

import java.util.Arrays;

/** Takes records in the order of their lines, and sorts them into a page with one run of records for each rank. */
final class PageBuilder {
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private byte[] staged = new byte[1 << 12];
    private int stagedBytes;
    private byte[] page = {};

    /** For each stretch of lines of one rank: where it starts among the staged bytes, and its run. Then the end. */
    private int[] stretches = new int[1 << 8];

    private int stretchInts;
    private int stretchStart;
    private int[] runs = new int[64 * Piece.RUN_INTS];
    private int runInts;

    /** Open addressing by rank: the place of a run plus 1, or 0. */
    private int[] runOfRank = new int[1 << 7];

    private int rank = -1;
    private int run;

    /** Says whose the following records are. */
    void beginLine(int lineRank, int line) {
        if (lineRank != rank) {
            endStretch();
            rank = lineRank;
            run = findRun();
            stretches[stretchInts + 1] = run;
            stretchInts += 2;
            if (stretchInts == stretches.length) {
                stretches = Arrays.copyOf(stretches, 2 * stretchInts);
            }
        }
        runs[run + Piece.LAST_LINE] = line;
    }

    int stagedBytes() {
        return stagedBytes;
    }

    /** Takes back the records of the present line, given the count of bytes before it. */
    void rewind(int bytes) {
        stagedBytes = bytes;
    }

    void markSeen(int flag) {
        runs[run + Piece.SEEN] |= flag;
    }

    /** Makes room for that many bytes. */
    void reserve(int bytes) {
        if (staged.length - stagedBytes < bytes) {
            staged = Arrays.copyOf(staged, Math.max(stagedBytes + bytes, staged.length / 2 * 3));
        }
    }

    void putNumber(long value) {
        byte[] bytes = staged;
        int at = stagedBytes;
        long rest = value;
        while (rest >= 0x80) {
            bytes[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[at] = (byte) rest;
        stagedBytes = at + 1;
    }

    /** Begins a record with these numbers, and makes room for the rest. */
    void putNumbers(long[] values, int count) {
        reserve(Records.LONGEST_FIXED_RECORD);
        byte[] bytes = staged;
        int at = stagedBytes;
        for (int i = 0; i < count; i++) {
            long rest = values[i];
            for (; rest >= 0x80; rest >>>= 7) {
                bytes[at++] = (byte) (rest | 0x80);
            }
            bytes[at++] = (byte) rest;
        }
        stagedBytes = at;
    }

    void putInt(int value) {
        for (int shift = Integer.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            staged[stagedBytes++] = (byte) (value >> shift);
        }
    }

    void putDouble(double value) {
        long bits = Double.doubleToRawLongBits(value);
        putInt((int) (bits >> Integer.SIZE));
        putInt((int) bits);
    }

    /** Stores the page, tells the piece of its runs, and starts afresh. */
    void finish(Piece piece, PageStore store) {
        endStretch();
        int length = 0;
        for (int at = 0; at < runInts; at += Piece.RUN_INTS) {
            int runBytes = runs[at + Piece.LINK];
            runs[at + Piece.START] = length;
            runs[at + Piece.LINK] = length;
            length += runBytes + Records.LINK_BYTES;
        }
        if (page.length < length) {
            page = new byte[length + length / 8];
        }
        // Zeros are links that end their ranks.
        Arrays.fill(page, 0, length, (byte) 0);
        placeStretches();
        piece.page = store.add(page, length);
        piece.runs = Arrays.copyOf(runs, runInts);
        Arrays.fill(runs, 0, runInts, 0);
        Arrays.fill(runOfRank, 0);
        stagedBytes = 0;
        stretchInts = 0;
        stretchStart = 0;
        runInts = 0;
        rank = -1;
    }

    /** Until the page is laid out, a run's link holds its length. Before the first stretch, this adds nothing. */
    private void endStretch() {
        runs[run + Piece.LINK] += stagedBytes - stretchStart;
        stretchStart = stagedBytes;
        stretches[stretchInts] = stagedBytes;
    }

    private void placeStretches() {
        for (int at = 0; at < stretchInts; at += 2) {
            int end = stretches[at + 1] + Piece.LINK;
            int bytes = stretches[at + 2] - stretches[at];
            System.arraycopy(staged, stretches[at], page, runs[end], bytes);
            runs[end] += bytes;
        }
    }

    private int findRun() {
        int slot = slotOf(rank);
        if (runOfRank[slot] != 0) {
            return runOfRank[slot] - 1;
        }
        int added = runInts;
        runs[added + Piece.RANK] = rank;
        runOfRank[slot] = added + 1;
        runInts += Piece.RUN_INTS;
        if (runInts == runs.length) {
            growRuns();
        }
        return added;
    }

    private void growRuns() {
        runs = Arrays.copyOf(runs, 2 * runInts);
        runOfRank = new int[2 * runOfRank.length];
        for (int at = 0; at < runInts; at += Piece.RUN_INTS) {
            runOfRank[slotOf(runs[at + Piece.RANK])] = at + 1;
        }
    }

    private int slotOf(int wanted) {
        int mask = runOfRank.length - 1;
        int slot = (wanted * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
        while (runOfRank[slot] != 0 && runs[runOfRank[slot] - 1 + Piece.RANK] != wanted) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
