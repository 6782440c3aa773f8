package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.matching.MatchQueue;

/** An operation posts a receive, and matches a message with it. Receives are posted {@code depth} at a time. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class MatchingBenchmark extends Micro {
    private static final int MESSAGES = 1 << 14;

    /** In the order of posting, against it, or against it and with receives from any source. */
    @Param({"forward", "backward", "wildcard"})
    public String order;

    @Param({"1024", "4"})
    @FirstIsQuick
    public int depth;

    private final StatePool pool = new StatePool();
    private final MatchQueue queue = new MatchQueue(new StateStore(1), pool, false);

    @Benchmark
    @OperationsPerInvocation(MESSAGES)
    public void match() {
        boolean isForward = order.equals("forward");
        boolean fromAny = order.equals("wildcard");
        for (int done = 0; done < MESSAGES; done += depth) {
            for (int peer = 0; peer < depth; peer++) {
                queue.append(0, Entry.HEAD_WORDS, 0, fromAny ? Entry.ANY : peer, peer);
            }
            for (int arrival = 0; arrival < depth; arrival++) {
                int peer = isForward ? arrival : depth - 1 - arrival;
                int entry = queue.take(0, 0, peer, peer);
                if (entry == StatePool.NONE) {
                    throw new IllegalStateException("no receive matches the message from " + peer);
                }
                pool.free(entry, Entry.HEAD_WORDS);
            }
        }
    }
}
