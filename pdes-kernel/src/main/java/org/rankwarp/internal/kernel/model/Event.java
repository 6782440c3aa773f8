package org.rankwarp.internal.kernel.model;

/** A view of one event record. The engine moves it from record to record, so a model must not keep it. */
public final class Event {
    private long[] words = {};
    private int at;

    /** For engines: views the record at that offset. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a card mark, and this one seldom changes.
    public Event moveTo(long[] array, int offset) {
        if (words != array) {
            words = array;
        }
        at = offset;
        return this;
    }

    /** For engines: overwrites the whole record with the one at that offset. */
    public void fillFrom(long[] array, int offset, int recordWords) {
        EventLayout.copyRecord(array, offset, words, at, recordWords);
    }

    /** For engines: copies the whole record to the start of an array. */
    public void copyTo(long[] array, int recordWords) {
        EventLayout.copyRecord(words, at, array, 0, recordWords);
    }

    public long timePs() {
        return words[at + EventLayout.TIME];
    }

    public int lp() {
        return (int) words[at + EventLayout.TARGET];
    }

    /** The 32 bits that the model passed to {@link Scheduler#schedule}. */
    public int detail() {
        return (int) (words[at + EventLayout.TARGET] >> Integer.SIZE);
    }

    public long get(int word) {
        return words[at + word];
    }

    /** Sets a word of a new event's key or payload. A handler may also write over the event that it was given. */
    public void set(int word, long value) {
        words[at + word] = value;
    }
}
