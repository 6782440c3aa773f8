package org.rankwarp.internal.kernel.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.random.CounterRandom;

/**
 * The undo log of one block's {@link StateStore}s. An entry is two words: the store, the kind of change and the
 * address; then the old value, the amount added or the size of an allocation.
 *
 * <p>LPs of a block are undone independently, although they share stores and free lists. So an addition is undone by
 * subtracting, an allocation by freeing, and freed words are not reused before {@link #commit}.
 */
public final class Journal {
    static final int SET = 0;
    static final int ADD = 1;
    static final int ALLOCATE = 2;
    static final int FREE = 3;

    private static final int KIND_BITS = 2;
    private static final int ENTRY_WORDS = 2;
    private static final int FIRST_WORDS = 64;

    /** Finding stores where they are made means that no model can forget to declare one. */
    private static final ThreadLocal<@Nullable Journal> ADOPTING = new ThreadLocal<>();

    private final List<StateStore> stores = new ArrayList<>();
    private long[] entries = new long[FIRST_WORDS];
    private int usedWords;
    private boolean recording;
    private boolean holdsFrees;

    /** Stores that this thread creates from now on belong to that journal, or to none. */
    public static void adoptNewStores(@Nullable Journal journal) {
        ADOPTING.set(journal);
    }

    static @Nullable Journal adopting() {
        return ADOPTING.get();
    }

    int register(StateStore store) {
        stores.add(store);
        return stores.size() - 1;
    }

    /** Changes are noted only while this is on. */
    public void setRecording(boolean on) {
        recording = on;
    }

    boolean isRecording() {
        return recording;
    }

    /** Where the next entry goes, in words. */
    public int position() {
        return usedWords;
    }

    void note(int store, int kind, int at, long value) {
        if (!recording) {
            return;
        }
        int entry = usedWords;
        if (entry == entries.length) {
            entries = Arrays.copyOf(entries, StateStore.checkedLength(2L * entry));
        }
        entries[entry] = StateStore.pack(store << KIND_BITS | kind, at);
        entries[entry + 1] = value;
        usedWords = entry + ENTRY_WORDS;
        if (kind == FREE) {
            holdsFrees = true;
        }
    }

    void noteAll(int store, long[] words, int from, int wordCount) {
        for (int at = from; recording && at < from + wordCount; at++) {
            note(store, SET, at, words[at]);
        }
    }

    /** Takes back the changes between two positions. The same LP's later changes must have been taken back. */
    public void undo(int from, int to) {
        for (int entry = to - ENTRY_WORDS; entry >= from; entry -= ENTRY_WORDS) {
            StateStore store = storeOf(entry);
            int at = (int) entries[entry];
            long value = entries[entry + 1];
            switch (kindOf(entry)) {
                case SET -> store.words[at] = value;
                case ADD -> store.words[at] -= value;
                case ALLOCATE -> ((StatePool) store).release(at, (int) value);
                default -> entries[entry] = 0;
            }
        }
    }

    /** Takes back the newest changes, from that position on, and forgets them. */
    public void discard(int from) {
        undo(from, usedWords);
        usedWords = from;
    }

    /** A hash of where the changes from that position on were made, and of what is there now. */
    public long fingerprint(int from) {
        long hash = 0;
        for (int entry = from; entry < usedWords; entry += ENTRY_WORDS) {
            long value = kindOf(entry) <= ADD ? storeOf(entry).words[(int) entries[entry]] : entries[entry + 1];
            hash = CounterRandom.mix(CounterRandom.mix(hash + entries[entry]) + value);
        }
        return hash;
    }

    /** Makes all changes final, and empties the journal. */
    public void commit() {
        for (int entry = 0; holdsFrees && entry < usedWords; entry += ENTRY_WORDS) {
            if (kindOf(entry) == FREE) {
                ((StatePool) storeOf(entry)).release((int) entries[entry], (int) entries[entry + 1]);
            }
        }
        holdsFrees = false;
        usedWords = 0;
    }

    private StateStore storeOf(int entry) {
        return stores.get((int) (entries[entry] >>> (Integer.SIZE + KIND_BITS)));
    }

    private int kindOf(int entry) {
        return (int) (entries[entry] >>> Integer.SIZE) & ((1 << KIND_BITS) - 1);
    }
}
