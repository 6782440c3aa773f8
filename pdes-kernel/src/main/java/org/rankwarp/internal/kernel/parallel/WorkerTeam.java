package org.rankwarp.internal.kernel.parallel;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one simulation. The thread that calls it is worker 0; the others start on first use, and between jobs
 * spin briefly and then sleep. One caller at a time, and jobs do not nest.
 */
public final class WorkerTeam implements AutoCloseable {
    /** About as long as waking a sleeping thread takes. */
    private static final int SPINS_BEFORE_SLEEP = 4_000;

    private final int size;
    private final int spinLimit;
    private final List<Helper> helpers = new ArrayList<>();
    private final AtomicInteger unfinished = new AtomicInteger();

    /** A plain field, since noting that memory has run out must not need any. */
    private volatile @Nullable Throwable failure;

    private volatile Thread caller = Thread.currentThread();
    private volatile boolean closed;

    public WorkerTeam(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("a team needs a thread, not " + size);
        }
        this.size = size;
        // With more threads than cores, spinning only delays the thread that is waited for.
        this.spinLimit = size <= Runtime.getRuntime().availableProcessors() ? SPINS_BEFORE_SLEEP : 0;
    }

    public int size() {
        return size;
    }

    /** Runs {@code job} once on each of the first {@code workers} threads, with the worker's number, and waits. */
    public void onEachWorker(int workers, IntConsumer job) {
        if (workers <= 1) {
            job.accept(0);
            return;
        }
        while (helpers.size() < workers - 1) {
            Helper helper = new Helper(helpers.size() + 1);
            helpers.add(helper);
            helper.thread.start();
        }
        caller = Thread.currentThread();
        unfinished.set(workers - 1);
        for (int i = 0; i < workers - 1; i++) {
            helpers.get(i).assign(job);
        }
        runCatching(job, 0);
        awaitHelpers();
        Throwable thrown = failure;
        failure = null;
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Runs tasks {@code 0..count-1}, each on whichever thread is free, and waits for all. */
    public void forEachTask(int count, IntConsumer task) {
        if (count <= 1 || size == 1) {
            for (int i = 0; i < count; i++) {
                task.accept(i);
            }
            return;
        }
        AtomicInteger next = new AtomicInteger();
        onEachWorker(Math.min(size, count), _ -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                task.accept(i);
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        helpers.forEach(helper -> LockSupport.unpark(helper.thread));
    }

    private void awaitHelpers() {
        boolean interrupted = false;
        for (int spins = 0; unfinished.get() > 0; spins++) {
            pause(spins);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void pause(int spins) {
        if (spins < spinLimit) {
            Thread.onSpinWait();
        } else {
            LockSupport.park(this);
        }
    }

    private void runCatching(IntConsumer job, int worker) {
        try {
            job.accept(worker);
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
        }
    }

    private final class Helper {
        private final int worker;
        private final Thread thread;
        private volatile @Nullable IntConsumer assigned;

        Helper(int worker) {
            this.worker = worker;
            this.thread = Thread.ofPlatform()
                    .name("rankwarp-worker-" + worker)
                    .daemon()
                    .unstarted(this::serve);
        }

        void assign(IntConsumer job) {
            assigned = job;
            LockSupport.unpark(thread);
        }

        private void serve() {
            int spins = 0;
            while (!closed) {
                IntConsumer job = assigned;
                if (job == null) {
                    pause(spins++);
                    continue;
                }
                assigned = null;
                runCatching(job, worker);
                if (unfinished.decrementAndGet() == 0) {
                    LockSupport.unpark(caller);
                }
                spins = 0;
            }
        }
    }
}
