package org.rankwarp.internal.bench.micro;

import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.rankwarp.internal.bench.harness.Scratch;
import org.rankwarp.internal.kernel.log.QueueReader;
import org.rankwarp.internal.kernel.log.QueueWriter;
import org.rankwarp.internal.kernel.random.CounterRandom;

/** Writes a new queue of the log, and reads one, through the page cache. An operation is an event of eight fields. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class LogBenchmark extends Micro {
    private static final int EVENTS = 1 << 21;
    private static final int FIELDS = 8;

    private final long[] fields = new long[FIELDS];
    private Scratch stored;
    private int storedBatches;
    private long sum;

    @Setup
    public void store() {
        stored = new Scratch();
        storedBatches = writeTo(stored.file("queue"));
    }

    @TearDown
    public void remove() {
        stored.close();
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public int write() {
        try (Scratch scratch = new Scratch()) {
            return writeTo(scratch.file("queue"));
        }
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public long read() {
        try (QueueReader reader = new QueueReader(stored.file("queue"), FIELDS, storedBatches, false)) {
            for (int batch = 0; batch < storedBatches; batch++) {
                reader.read(batch, event -> sum += event[0]);
            }
        }
        return sum;
    }

    /** As in a run, time creeps on, ranks come in order, a kind and a peer jump about, and the rest seldom change. */
    private int writeTo(Path folder) {
        int events = scaled(EVENTS);
        try (QueueWriter writer = new QueueWriter(folder)) {
            for (int event = 0; event < events; event++) {
                long bits = CounterRandom.bits(1, event);
                fields[0] = 1000L * event + (bits & 0xFFF);
                fields[1] = (event / 2) & 0xFFFF;
                fields[2] = (bits >>> 12) & 3;
                fields[3] = fields[1] ^ (1L << ((bits >>> 16) & 15));
                fields[4] = event >> 17;
                writer.add(fields);
            }
            return writer.flush();
        }
    }
}
