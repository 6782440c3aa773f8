package org.rankwarp.internal.kernel.log;

import java.util.Arrays;
import java.util.function.Consumer;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;

/**
 * The events of one batch. Each is a mask of the fields that differ from the event before, and then for each of those
 * the difference. Before the first, all fields are 0.
 */
final class BatchCodec {
    private final NumberWriter out = new NumberWriter();
    private final long[] previous;
    private long earliestPs;
    private long latestPs;
    private long lowestActor;
    private long highestActor;
    private int count;

    BatchCodec(int fieldCount) {
        previous = new long[fieldCount];
        clear();
    }

    /** Shows each event in one array, which it writes over. */
    static void decode(byte[] bytes, Batch batch, int fieldCount, Consumer<long[]> visitor) {
        NumberReader in = new NumberReader(bytes, batch.lengthBytes());
        long[] fields = new long[fieldCount];
        for (int event = 0; event < batch.count(); event++) {
            long mask = in.unsigned();
            if (mask >>> fieldCount != 0) {
                throw new MalformedException("an event has an unknown field");
            }
            for (; mask != 0; mask &= mask - 1) {
                fields[Long.numberOfTrailingZeros(mask)] += in.number();
            }
            if (!batch.spans(fields[Narrator.TIME], fields[Narrator.ACTOR])) {
                throw new MalformedException("an event lies outside the times and ranks of its entry in the index");
            }
            visitor.accept(fields);
        }
        if (in.hasMore()) {
            throw new MalformedException("it has more events than its entry in the index says");
        }
    }

    void add(long[] fields) {
        long[] before = previous;
        int mask = 0;
        for (int field = 0; field < before.length; field++) {
            mask |= (fields[field] == before[field] ? 0 : 1) << field;
        }
        out.unsigned(mask);
        for (; mask != 0; mask &= mask - 1) {
            int field = Integer.numberOfTrailingZeros(mask);
            out.number(fields[field] - before[field]);
            before[field] = fields[field];
        }
        earliestPs = Math.min(earliestPs, fields[Narrator.TIME]);
        latestPs = Math.max(latestPs, fields[Narrator.TIME]);
        lowestActor = Math.min(lowestActor, fields[Narrator.ACTOR]);
        highestActor = Math.max(highestActor, fields[Narrator.ACTOR]);
        count++;
    }

    int sizeBytes() {
        return out.size();
    }

    byte[] bytes() {
        return out.bytes();
    }

    Batch describe() {
        int checksum = Batch.checksumOf(out.bytes(), 0, out.size());
        return new Batch(earliestPs, latestPs, lowestActor, highestActor, count, checksum, out.size());
    }

    void clear() {
        out.clear();
        Arrays.fill(previous, 0);
        earliestPs = Long.MAX_VALUE;
        latestPs = Long.MIN_VALUE;
        lowestActor = Long.MAX_VALUE;
        highestActor = Long.MIN_VALUE;
        count = 0;
    }
}
