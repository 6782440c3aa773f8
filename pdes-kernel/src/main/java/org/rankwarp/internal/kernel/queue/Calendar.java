package org.rankwarp.internal.kernel.queue;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.time.Time;

/**
 * Future events, bucketed by time and otherwise unsorted. It is a radix heap on ticks: an event lies on the level of
 * the highest digit in which its tick differs from the present one, in the slot of that digit. So an event is moved at
 * most once per level, always in sequential runs, and empty time costs nothing. One thread at a time.
 */
public final class Calendar {
    private static final int DIGIT_BITS = 6;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int LEVELS = Math.ceilDiv(Long.SIZE, DIGIT_BITS);

    /** A bit's number times this, over 256, is its level: quicker than a division. */
    private static final int LEVEL_FACTOR = 256 / DIGIT_BITS + 1;

    private final int recordWords;
    private final int recordShift;
    private final int tickShift;
    private final @Nullable Chunk[] slots = new Chunk[LEVELS * DIGITS];
    private final long[] usedDigits = new long[LEVELS];
    private int usedLevels;
    private long presentTick;

    /** Events that were delivered in bulk. Most are due in the next window, and are then never put in a slot. */
    private @Nullable Chunk inbox;

    private int inboxDeliveries;

    /** Ticks are {@code 2^tickShift} picoseconds long. */
    public Calendar(EventLayout layout, int tickShift) {
        this.recordWords = layout.words();
        this.recordShift = Integer.numberOfTrailingZeros(recordWords);
        this.tickShift = tickShift;
    }

    /** Adds an event, at or after the last end passed to {@link #takeBefore}, and moves the view to its record. */
    public Event add(long timePs, long target, ChunkPool pool, Event view) {
        Chunk last = chunkWithRoom(timePs, pool);
        int at = last.claim(timePs, recordWords);
        last.words[at + EventLayout.TIME] = timePs;
        last.words[at + EventLayout.TARGET] = target;
        return view.moveTo(last.words, at);
    }

    /** Adds a copy of the record at that offset. */
    public void addCopy(long[] words, int at, ChunkPool pool) {
        chunkWithRoom(words[at + EventLayout.TIME], pool).add(words, at, recordWords);
    }

    /** Adds copies of the records at the first few offsets. */
    public void addCopies(long[] words, int[] offsets, int count, ChunkPool pool) {
        for (int place = 0; place < count; place++) {
            addCopy(words, offsets[place], pool);
        }
    }

    /** Adds copies of the records between two offsets, which have one time. */
    public void addRun(long[] words, int from, int limit, ChunkPool pool) {
        int at = from;
        do {
            at = chunkWithRoom(words[at + EventLayout.TIME], pool).fill(words, at, limit);
        } while (at < limit);
    }

    void deliver(Chunk list) {
        inbox = inbox == null ? list : Chunk.join(inbox, list);
        inboxDeliveries++;
    }

    /** How many deliveries wait to be put in slots. Each may hold a whole chunk for a single event. */
    public int inboxDeliveries() {
        return inboxDeliveries;
    }

    /** The time of the earliest event, or {@link Time#NEVER}. */
    public long earliestPs() {
        long earliestPs = usedLevels == 0 ? Time.NEVER : usedSlot(firstUsedSlot()).earliestPs;
        return inbox == null ? earliestPs : Math.min(earliestPs, inbox.earliestPs);
    }

    /** Moves the events before {@code endPs} to {@code due}. */
    public void takeBefore(long endPs, DueEvents due, ChunkPool pool) {
        long lastTick = (endPs - 1) >>> tickShift;
        if (lastTick < presentTick) {
            rewindTo(lastTick);
        }
        int lastSlot = slotOf(lastTick);
        while (usedLevels != 0 && firstUsedSlot() < lastSlot) {
            sift(detach(firstUsedSlot()), Time.NEVER, due, pool);
        }
        presentTick = lastTick;
        Chunk straddling = slots[lastSlot];
        if (straddling != null && (lastSlot >= DIGITS || straddling.earliestPs < endPs)) {
            sift(detach(lastSlot), endPs, due, pool);
        }
        Chunk delivered = inbox;
        if (delivered != null) {
            inbox = null;
            inboxDeliveries = 0;
            sift(delivered, endPs, due, pool);
        }
    }

    /** Undoes a {@link #takeBefore} that left the calendar empty. */
    public void putBack(DueEvents taken, ChunkPool pool) {
        presentTick = 0;
        for (int at = 0; at < taken.usedWords(); at += recordWords) {
            addCopy(taken.words(), at, pool);
        }
    }

    /** Shows all events, in no order. */
    public void forEach(EventVisitor visitor) {
        for (Chunk list : slots) {
            Chunk.forEach(list, recordWords, visitor);
        }
        Chunk.forEach(inbox, recordWords, visitor);
    }

    /** An end for {@link #takeBefore} that yields the earliest instant, and more only if they are few. */
    long endOfSmallBatchPs() {
        if (inbox == null) {
            int slot = firstUsedSlot();
            Chunk last = usedSlot(slot);
            if (last.next == last) {
                long lastPs = last.earliestPs | ((1L << (slot / DIGITS * DIGIT_BITS + tickShift)) - 1);
                return Time.plusOrNever(lastPs, 1);
            }
        }
        return earliestPs() + 1;
    }

    /** Seen from an earlier tick, all that is near the present one lies in a single slot of a higher level. */
    private void rewindTo(long tick) {
        long oldTick = presentTick;
        presentTick = tick;
        int joint = slotOf(oldTick);
        int level = joint / DIGITS;
        while (usedLevels != 0 && firstUsedSlot() < level * DIGITS) {
            Chunk near = detach(firstUsedSlot());
            Chunk gathered = slots[joint];
            occupy(joint, gathered == null ? near : Chunk.join(gathered, near));
        }
    }

    private void sift(Chunk last, long endPs, DueEvents due, ChunkPool pool) {
        Chunk chunk = last.next;
        while (true) {
            Chunk following = chunk.next;
            siftChunk(chunk.words, chunk.usedWords, endPs, due, pool);
            pool.give(chunk);
            if (chunk == last) {
                return;
            }
            chunk = following;
        }
    }

    /** Which events are due is often a toss of a coin, so they are first marked, without a branch. */
    private void siftChunk(long[] words, int usedWords, long endPs, DueEvents due, ChunkPool pool) {
        int count = usedWords >> recordShift;
        long lastPs = endPs - 1;
        long later = 0;
        for (int at = endPs == Time.NEVER ? -1 : usedWords - recordWords; at >= 0; at -= recordWords) {
            later = later << 1 | (lastPs - words[at + EventLayout.TIME]) >>> (Long.SIZE - 1);
        }
        if (later == 0) {
            due.appendAll(words, usedWords);
            return;
        }
        for (long marks = ~later & (-1L >>> -count); marks != 0; marks &= marks - 1) {
            due.append(words, Long.numberOfTrailingZeros(marks) << recordShift);
        }
        for (; later != 0; later &= later - 1) {
            addCopy(words, Long.numberOfTrailingZeros(later) << recordShift, pool);
        }
    }

    private Chunk chunkWithRoom(long timePs, ChunkPool pool) {
        int slot = slotOf(timePs >>> tickShift);
        Chunk last = slots[slot];
        return last != null && last.usedWords < Chunk.WORDS ? last : extendSlot(slot, pool);
    }

    private Chunk extendSlot(int slot, ChunkPool pool) {
        return occupy(slot, Chunk.extend(slots[slot], pool));
    }

    private Chunk occupy(int slot, Chunk last) {
        slots[slot] = last;
        usedDigits[slot / DIGITS] |= 1L << (slot % DIGITS);
        usedLevels |= 1 << (slot / DIGITS);
        return last;
    }

    private int slotOf(long tick) {
        int level = ((Long.SIZE - 1 - Long.numberOfLeadingZeros((tick ^ presentTick) | 1)) * LEVEL_FACTOR) >> 8;
        return level * DIGITS + ((int) (tick >>> (level * DIGIT_BITS)) & (DIGITS - 1));
    }

    private int firstUsedSlot() {
        int level = Integer.numberOfTrailingZeros(usedLevels);
        return level * DIGITS + Long.numberOfTrailingZeros(usedDigits[level]);
    }

    private Chunk usedSlot(int slot) {
        return Objects.requireNonNull(slots[slot]);
    }

    private Chunk detach(int slot) {
        Chunk last = usedSlot(slot);
        slots[slot] = null;
        int level = slot / DIGITS;
        usedDigits[level] &= ~(1L << (slot % DIGITS));
        if (usedDigits[level] == 0) {
            usedLevels &= ~(1 << level);
        }
        return last;
    }
}
