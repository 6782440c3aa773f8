package org.rankwarp.internal.kernel.log;

import java.util.Arrays;
import java.util.function.Consumer;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;

/**
 * The events of one batch. Each is told by its difference from one of 32 reference events, which it then replaces: the
 * last of its own kind, which it mostly resembles. docs/log-format.md has the bytes.
 */
final class BatchCodec {
    private static final int REFERENCE_BITS = 5;
    private static final int REFERENCES = 1 << REFERENCE_BITS;
    private static final int KIND = 2;

    /** A reference is its fields, and after them their sum for {@link EventHash}. */
    private static final int SUM = EventHash.MOST_FIELDS;

    private static final int HEAD_BYTES = 2;
    private static final int LONGEST_EVENT_BYTES = HEAD_BYTES + 10 * EventHash.MOST_FIELDS;

    private final long[][] references = new long[REFERENCES][SUM + 1];
    private byte[] bytes = new byte[1 << 12];
    private int size;
    private long earliestPs;
    private long latestPs;
    private long lowestActor;
    private long highestActor;
    private int count;

    BatchCodec() {
        clear();
    }

    /** Shows each event in one array, which it writes over. */
    static void decode(byte[] bytes, Batch batch, int fieldCount, Consumer<long[]> visitor) {
        NumberReader in = new NumberReader(bytes, batch.lengthBytes());
        long[][] references = new long[REFERENCES][fieldCount];
        long[] shown = new long[fieldCount];
        for (int event = 0; event < batch.count(); event++) {
            long head = in.unsigned();
            long[] fields = references[(int) head & (REFERENCES - 1)];
            long mask = head >>> REFERENCE_BITS;
            if (mask >>> fieldCount != 0) {
                throw new MalformedException("an event has an unknown field");
            }
            for (; mask != 0; mask &= mask - 1) {
                fields[Long.numberOfTrailingZeros(mask)] += in.number();
            }
            if (!batch.spans(fields[Narrator.TIME], fields[Narrator.ACTOR])) {
                throw new MalformedException("an event lies outside the times and ranks of its entry in the index");
            }
            System.arraycopy(fields, 0, shown, 0, fieldCount);
            visitor.accept(shown);
        }
        if (in.hasMore()) {
            throw new MalformedException("it has more events than its entry in the index says");
        }
    }

    /** Returns the event's {@link EventHash}. */
    long add(long[] fields) {
        if (bytes.length - size < LONGEST_EVENT_BYTES) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        byte[] out = bytes;
        int head = (int) fields[KIND] & (REFERENCES - 1);
        long[] reference = references[head];
        int at = size + HEAD_BYTES;
        for (int mask = differingFields(fields, reference); mask != 0; mask &= mask - 1) {
            int field = Integer.numberOfTrailingZeros(mask);
            long difference = fields[field] - reference[field];
            reference[field] = fields[field];
            reference[SUM] += EventHash.term(field, difference);
            head |= REFERENCES << field;
            at = NumberWriter.putNumber(difference, out, at);
        }
        // Always in two bytes, so that the differences can be written first.
        out[size] = (byte) (head | 0x80);
        out[size + 1] = (byte) (head >> 7);
        size = at;
        note(fields);
        return EventHash.ofSum(reference[SUM]);
    }

    /** A full event is spelt out, since a loop this short costs more than its work. */
    private static int differingFields(long[] a, long[] b) {
        if (a.length < EventHash.MOST_FIELDS) {
            return (1 << a.length) - 1;
        }
        return (a[8] == b[8] ? 0 : 1 << 8)
                | (a[0] == b[0] ? 0 : 1)
                | (a[1] == b[1] ? 0 : 1 << 1)
                | (a[2] == b[2] ? 0 : 1 << 2)
                | (a[3] == b[3] ? 0 : 1 << 3)
                | (a[4] == b[4] ? 0 : 1 << 4)
                | (a[5] == b[5] ? 0 : 1 << 5)
                | (a[6] == b[6] ? 0 : 1 << 6)
                | (a[7] == b[7] ? 0 : 1 << 7);
    }

    private void note(long[] fields) {
        earliestPs = Math.min(earliestPs, fields[Narrator.TIME]);
        latestPs = Math.max(latestPs, fields[Narrator.TIME]);
        lowestActor = Math.min(lowestActor, fields[Narrator.ACTOR]);
        highestActor = Math.max(highestActor, fields[Narrator.ACTOR]);
        count++;
    }

    int sizeBytes() {
        return size;
    }

    byte[] bytes() {
        return bytes;
    }

    Batch describe() {
        int checksum = Batch.checksumOf(bytes, 0, size);
        return new Batch(earliestPs, latestPs, lowestActor, highestActor, count, checksum, size);
    }

    void clear() {
        size = 0;
        for (long[] reference : references) {
            Arrays.fill(reference, 0);
        }
        earliestPs = Long.MAX_VALUE;
        latestPs = Long.MIN_VALUE;
        lowestActor = Long.MAX_VALUE;
        highestActor = Long.MIN_VALUE;
        count = 0;
    }
}
