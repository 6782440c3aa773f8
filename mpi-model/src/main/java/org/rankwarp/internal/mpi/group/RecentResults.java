package org.rankwarp.internal.mpi.group;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/**
 * The last few results of pure operations on one group. Forgetting one costs time only, so threads may race, and the
 * collector may take them: a chain of groups that were made from each other would otherwise live for ever.
 */
final class RecentResults {
    private static final int CAPACITY = 16;

    private final AtomicReferenceArray<SoftReference<Entry>> entries = new AtomicReferenceArray<>(CAPACITY);
    private volatile int oldest;

    /** An operation always has results of one type. Arguments that are arrays are compared by content. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <T> T find(Object operation, Object argument, Supplier<T> work) {
        for (int i = 0; i < CAPACITY; i++) {
            SoftReference<Entry> reference = entries.get(i);
            Entry entry = reference == null ? null : reference.get();
            if (entry != null && entry.operation.equals(operation) && Objects.deepEquals(entry.argument, argument)) {
                return (T) entry.result;
            }
        }
        T result = work.get();
        int slot = oldest;
        oldest = (slot + 1) % CAPACITY;
        entries.set(slot, new SoftReference<>(new Entry(operation, snapshot(argument), result)));
        return result;
    }

    private static Object snapshot(Object argument) {
        return switch (argument) {
            case int[] ranks -> ranks.clone();
            case int[][] ranges -> Arrays.stream(ranges).map(int[]::clone).toArray(int[][]::new);
            default -> argument;
        };
    }

    private record Entry(Object operation, Object argument, Object result) {}
}
