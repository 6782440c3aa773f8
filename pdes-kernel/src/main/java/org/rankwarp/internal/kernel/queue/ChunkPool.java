package org.rankwarp.internal.kernel.queue;

import java.util.ArrayDeque;

/**
 * One thread's spare chunks, the most recently used first. Threads that free more than they take pass the surplus to
 * the others through a shared depot, in batches.
 */
public final class ChunkPool {
    private static final int BATCH = 128;

    private final ArrayDeque<Chunk> depot;
    private final Chunk[] spare = new Chunk[2 * BATCH];
    private int spareCount;

    public ChunkPool() {
        this(new ArrayDeque<>());
    }

    private ChunkPool(ArrayDeque<Chunk> depot) {
        this.depot = depot;
    }

    /** A pool for another thread, with the same depot. */
    public ChunkPool sibling() {
        return new ChunkPool(depot);
    }

    Chunk take() {
        if (spareCount == 0) {
            refill();
        }
        return spare[--spareCount];
    }

    void give(Chunk chunk) {
        if (spareCount == spare.length) {
            spill();
        }
        spare[spareCount++] = chunk;
    }

    private void refill() {
        synchronized (depot) {
            while (spareCount < BATCH && !depot.isEmpty()) {
                spare[spareCount++] = depot.removeLast();
            }
        }
        while (spareCount < BATCH / 4) {
            spare[spareCount++] = new Chunk();
        }
    }

    private void spill() {
        synchronized (depot) {
            for (int i = 0; i < BATCH; i++) {
                depot.addLast(spare[i]);
            }
        }
        System.arraycopy(spare, BATCH, spare, 0, BATCH);
        spareCount = BATCH;
    }
}
