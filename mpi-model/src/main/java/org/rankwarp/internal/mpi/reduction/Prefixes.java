package org.rankwarp.internal.mpi.reduction;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;

/**
 * The values of a scan. Each prefix has the bits that {@link Reductions} gives for its contributions, in any order.
 * Aligned blocks of a power of two are kept, so all N prefixes take O(N log N) combinations. It is safe for threads and
 * takes no lock, since a user's operator runs inside it; two threads may compute the same block.
 */
public final class Prefixes {
    private final IntFunction<byte[]> contributions;

    /** Indexed by a block's midpoint, which no other block shares. */
    private final AtomicReferenceArray<byte[]> blocks;

    /** Only contributions inside a prefix that is asked for are read, so later ones may still be missing. */
    public Prefixes(IntFunction<byte[]> contributions, int count) {
        this.contributions = contributions;
        this.blocks = new AtomicReferenceArray<>(count);
    }

    /** A new array with the first {@code length} contributions reduced: rank + 1 for a scan, rank for an exscan. */
    public byte[] ofFirst(int length, Combination combination) {
        int end = length & (length - 1);
        byte[] result = block(end, length - end, combination).clone();
        while (end > 0) {
            int start = end & (end - 1);
            combination.combine(block(start, end - start, combination), result);
            end = start;
        }
        return result;
    }

    private byte[] block(int start, int length, Combination combination) {
        if (length == 1) {
            return contributions.apply(start);
        }
        int half = length / 2;
        byte[] value = blocks.get(start + half);
        if (value == null) {
            byte[] left = block(start, half, combination);
            value = block(start + half, half, combination).clone();
            combination.combine(left, value);
            blocks.set(start + half, value);
        }
        return value;
    }
}
