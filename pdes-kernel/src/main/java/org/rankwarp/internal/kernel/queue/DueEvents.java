package org.rankwarp.internal.kernel.queue;

import java.util.Arrays;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.time.LimitException;

/** The records of the events that a thread is about to handle, in one array that stays in its cache. */
public final class DueEvents {
    private static final int FIRST_RECORDS = 256;
    private static final int MOST_WORDS = 1 << 30;
    private static final int NONE = -1;

    private final int recordWords;
    private final int keyLimit;
    private long[] words;
    private int usedWords;

    /** Handled records are reused, or an LP that keeps itself busy within one window would fill the memory. */
    private int firstFree = NONE;

    public DueEvents(EventLayout layout) {
        recordWords = layout.words();
        keyLimit = EventLayout.FIRST_KEY + layout.keyWords();
        words = new long[FIRST_RECORDS * recordWords];
    }

    public void clear() {
        usedWords = 0;
        firstFree = NONE;
    }

    /** Records lie at the multiples of {@link #recordWords()} below this. */
    public int usedWords() {
        return usedWords;
    }

    public int recordWords() {
        return recordWords;
    }

    /** The records. The array is replaced when it grows. */
    public long[] words() {
        return words;
    }

    public long timePs(int at) {
        return words[at + EventLayout.TIME];
    }

    public int lp(int at) {
        return (int) words[at + EventLayout.TARGET];
    }

    public Event view(int at, Event view) {
        return view.moveTo(words, at);
    }

    void append(long[] from, int fromAt) {
        int at = extend();
        EventLayout.copyRecord(from, fromAt, words, at, recordWords);
    }

    /** Appends the records of a chunk. */
    void appendAll(long[] from, int count) {
        if (words.length - usedWords < count) {
            grow();
        }
        System.arraycopy(from, 0, words, usedWords, count);
        usedWords += count;
    }

    /** Removes a record, before any has been freed. */
    void replaceByLast(int at) {
        usedWords -= recordWords;
        EventLayout.copyRecord(words, usedWords, words, at, recordWords);
    }

    int create(long timePs, long target) {
        int at = firstFree;
        if (at == NONE) {
            at = extend();
        } else {
            firstFree = (int) words[at];
        }
        words[at + EventLayout.TIME] = timePs;
        words[at + EventLayout.TARGET] = target;
        return at;
    }

    void free(int at) {
        words[at] = firstFree;
        firstFree = at;
    }

    /** Whether the event at {@code a} comes strictly before the one at {@code b}. */
    boolean precedes(int a, int b) {
        long[] records = words;
        if (records[a] != records[b]) {
            return records[a] < records[b];
        }
        int word = EventLayout.FIRST_KEY;
        while (records[a + word] == records[b + word] && word + 1 < keyLimit) {
            word++;
        }
        return records[a + word] < records[b + word];
    }

    /** Sorts the two offsets from that place on. Unless their times are equal it needs no branch. */
    void orderPair(int[] offsets, int place) {
        int a = offsets[place];
        int b = offsets[place + 1];
        long laterByPs = words[b + EventLayout.TIME] - words[a + EventLayout.TIME];
        int swaps = laterByPs == 0 && precedes(b, a) ? -1 : (int) (laterByPs >> (Long.SIZE - 1));
        offsets[place] = a ^ ((a ^ b) & swaps);
        offsets[place + 1] = b ^ ((a ^ b) & swaps);
    }

    private int extend() {
        int at = usedWords;
        if (at == words.length) {
            grow();
        }
        usedWords = at + recordWords;
        return at;
    }

    private void grow() {
        if (words.length == MOST_WORDS) {
            throw new LimitException("more than " + MOST_WORDS / recordWords + " events are due at one place at once");
        }
        words = Arrays.copyOf(words, 2 * words.length);
    }
}
