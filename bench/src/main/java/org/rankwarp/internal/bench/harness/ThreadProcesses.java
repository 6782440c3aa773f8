package org.rankwarp.internal.bench.harness;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.cluster.Cluster;

/** Threads in the place of a distributed run's processes, so that its loop can be measured in one JVM, without MPI. */
public final class ThreadProcesses {
    private static final int SPINS_BEFORE_YIELDING = 1000;

    private final int size;

    /** By sender and receiver. A process's own buffers may be confined to its thread, so the words are copied here. */
    private final long[][][] mail;

    private final AtomicLong arrivals = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private ThreadProcesses(int size) {
        this.size = size;
        mail = new long[size][size][0];
    }

    /** Runs the work as each of that many processes, and returns what the first returns. */
    public static <T> T run(int size, Function<Cluster, T> work) {
        ThreadProcesses all = new ThreadProcesses(size);
        List<Thread> others = new ArrayList<>();
        for (int index = 1; index < size; index++) {
            Member member = all.new Member(index);
            others.add(Thread.ofPlatform().daemon().start(() -> member.carryOut(work)));
        }
        T result = all.new Member(0).carryOut(work);
        try {
            for (Thread other : others) {
                other.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        Throwable failure = all.failure.get();
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
        return Objects.requireNonNull(result);
    }

    private final class Member implements Cluster {
        private final int index;
        private final int[] equalWords = new int[size];
        private long awaitedArrivals;

        Member(int index) {
            this.index = index;
        }

        <T> @Nullable T carryOut(Function<Cluster, T> work) {
            try {
                return work.apply(this);
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                return null;
            }
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int index() {
            return index;
        }

        @Override
        public void swapEqual(MemorySegment out, MemorySegment in, int wordsEach) {
            Arrays.fill(equalWords, wordsEach);
            swapUnequal(out, equalWords, in, equalWords, wordsEach);
        }

        @Override
        public void swapUnequal(MemorySegment out, int[] outWords, MemorySegment in, int[] inWords, int strideWords) {
            long strideBytes = (long) strideWords * Long.BYTES;
            for (int to = 0; to < size; to++) {
                post(to, out, to * strideBytes, outWords[to]);
            }
            meet();
            for (int from = 0; from < size; from++) {
                MemorySegment.copy(mail[from][index], 0, in, ValueLayout.JAVA_LONG, from * strideBytes, inWords[from]);
            }
            meet();
        }

        @Override
        public void addUp(MemorySegment words, int count) {
            post(index, words, 0, count);
            meet();
            for (int word = 0; word < count; word++) {
                long sum = 0;
                for (int from = 0; from < size; from++) {
                    sum += mail[from][from][word];
                }
                words.setAtIndex(ValueLayout.JAVA_LONG, word, sum);
            }
            meet();
        }

        private void post(int to, MemorySegment words, long offsetBytes, int count) {
            if (mail[index][to].length < count) {
                mail[index][to] = new long[2 * count];
            }
            MemorySegment.copy(words, ValueLayout.JAVA_LONG, offsetBytes, mail[index][to], 0, count);
        }

        /** The JDK's barriers allocate as they wait, which would be counted against the engine. */
        @SuppressWarnings("ThreadPriorityCheck") // Yielding only helps where cores are short.
        private void meet() {
            awaitedArrivals += size;
            arrivals.incrementAndGet();
            for (long spins = 0; arrivals.get() < awaitedArrivals; spins++) {
                if (failure.get() != null) {
                    throw new CancellationException("another process has failed");
                }
                if (spins < SPINS_BEFORE_YIELDING) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
        }
    }
}
