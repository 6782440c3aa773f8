package org.rankwarp.internal.kernel.state;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.time.LimitException;

/**
 * The words in which a block of LPs keeps its state. Every write of a model passes through here, which is what lets an
 * engine undo or save state without the model's help. Words start as 0.
 */
public sealed class StateStore permits StatePool {
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    /** The longest array that every JVM allocates. */
    static final int MOST_WORDS = Integer.MAX_VALUE - 8;

    private static final int LINE_WORDS = 8;

    /** More would not stay in the cache. */
    private static final int MOST_WARM_LINES = 1 << 15;

    long[] words;

    /** Keeps the compiler from dropping the reads. */
    long warmedSum;

    /** Null except under the optimistic engine, so elsewhere the JIT compiles a write to a test and a plain store. */
    final @Nullable Journal journal = Journal.adopting();

    final int numberInJournal;

    public StateStore(long wordCount) {
        words = new long[checkedLength(wordCount)];
        numberInJournal = journal == null ? 0 : journal.register(this);
    }

    static int checkedLength(long wordCount) {
        if (wordCount > MOST_WORDS) {
            throw new LimitException("the state of a few neighbouring ranks passed its limit of 16 GiB");
        }
        return (int) wordCount;
    }

    public static long pack(int high, int low) {
        return (long) high << Integer.SIZE | (low & LOW_HALF);
    }

    public final long get(int at) {
        return words[at];
    }

    public final int high(int at) {
        return (int) (words[at] >> Integer.SIZE);
    }

    public final int low(int at) {
        return (int) words[at];
    }

    public final void set(int at, long value) {
        if (journal != null) {
            journal.note(numberInJournal, Journal.SET, at, words[at]);
        }
        words[at] = value;
    }

    public final void setHigh(int at, int value) {
        set(at, pack(value, low(at)));
    }

    public final void setLow(int at, int value) {
        set(at, pack(high(at), value));
    }

    /**
     * For the hottest handlers: returns the array itself, in which the caller may write that many words from that
     * address until its handler returns. Not for a pool, whose array is replaced when it grows.
     */
    public final long[] edit(int at, int wordCount) {
        if (journal != null) {
            journal.noteAll(numberInJournal, words, at, wordCount);
        }
        return words;
    }

    /**
     * Reads all that is in use into the cache, unless it has more lines than that. In order, a line costs far less than
     * a miss in the middle of a handler.
     */
    public final void warm(long mostLines) {
        long[] all = words;
        int used = usedWords();
        if (used / LINE_WORDS <= Math.min(mostLines, MOST_WARM_LINES)) {
            long sum = 0;
            for (int at = 0; at < used; at += LINE_WORDS) {
                sum += all[at];
            }
            warmedSum = sum;
        }
    }

    int usedWords() {
        return words.length;
    }

    /** Adds to a total. Additions commute, so the LPs of a block may share one that none of them reads. */
    public final long add(int at, long amount) {
        long total = words[at] += amount;
        if (journal != null) {
            journal.note(numberInJournal, Journal.ADD, at, amount);
        }
        return total;
    }
}
