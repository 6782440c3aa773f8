package org.rankwarp.internal.kernel.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * State that comes and goes, such as the entries of queues. It grows on demand and reuses what was freed. Addresses
 * depend on how LPs are partitioned, so no result may depend on one.
 */
public final class StatePool extends StateStore {
    /** No allocation has this address. */
    public static final int NONE = 0;

    /** Up to here each size has its own free list; larger ones are rounded up to a power of two. */
    private static final int LARGEST_EXACT_WORDS = 16;

    private static final int FIRST_WORDS = 64;

    private final int[] freeLists = new int[LARGEST_EXACT_WORDS + Integer.SIZE + 1];
    private int top = 1;
    private @Nullable Litter litter;

    public StatePool() {
        super(FIRST_WORDS);
    }

    /** Before the run: trades some time for a lower peak of memory. */
    public void leaveOutgrownArraysTo(Litter shared) {
        litter = shared;
    }

    /** Makes room for that many more words at once, which spares growing in steps. */
    public void reserve(long wordCount) {
        if (top + wordCount > words.length) {
            words = Arrays.copyOf(words, (int) Math.min(top + wordCount, MOST_WORDS));
        }
    }

    /** Returns the address of that many words, whose contents are undefined. */
    public int allocate(int wordCount) {
        int at = claim(wordCount);
        if (journal != null) {
            journal.note(numberInJournal, Journal.ALLOCATE, at, wordCount);
        }
        return at;
    }

    private int claim(int wordCount) {
        int list = freeListOf(wordCount);
        int at = freeLists[list];
        if (at != NONE) {
            freeLists[list] = (int) words[at];
            return at;
        }
        return extend(wordCount <= LARGEST_EXACT_WORDS ? wordCount : 1L << (list - LARGEST_EXACT_WORDS));
    }

    public int allocateZeroed(int wordCount) {
        int at = allocate(wordCount);
        Arrays.fill(words, at, at + wordCount, 0);
        return at;
    }

    public void free(int at, int wordCount) {
        if (journal != null && journal.isRecording()) {
            journal.note(numberInJournal, Journal.FREE, at, wordCount);
        } else {
            release(at, wordCount);
        }
    }

    void release(int at, int wordCount) {
        int list = freeListOf(wordCount);
        words[at] = freeLists[list];
        freeLists[list] = at;
    }

    @Override
    int usedWords() {
        return top;
    }

    private static int freeListOf(int wordCount) {
        return wordCount <= LARGEST_EXACT_WORDS
                ? wordCount
                : LARGEST_EXACT_WORDS + Integer.SIZE - Integer.numberOfLeadingZeros(wordCount - 1);
    }

    private int extend(long wordCount) {
        int at = top;
        top = checkedLength(at + wordCount);
        if (top > words.length) {
            grow();
        }
        return at;
    }

    private void grow() {
        long outgrownWords = words.length;
        words = Arrays.copyOf(words, Math.clamp(outgrownWords * 3 / 2, top, MOST_WORDS));
        if (litter != null) {
            litter.drop(outgrownWords * Long.BYTES);
        }
    }
}
