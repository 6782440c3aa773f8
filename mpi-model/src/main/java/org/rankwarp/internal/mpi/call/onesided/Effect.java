package org.rankwarp.internal.mpi.call.onesided;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.reduction.Combination;

/** What an access does to the items at its target. */
@FunctionalInterface
interface Effect {
    Effect NONE = (_, _, _) -> {};

    void apply(Memory items, int count, Datatype type);

    static Effect replacing(byte @Nullable [] data) {
        return data == null ? NONE : (items, count, type) -> Packing.unpack(data, items, count, type);
    }

    static Effect combining(byte @Nullable [] data, Combination combination) {
        return data == null
                ? NONE
                : (items, count, type) -> {
                    combination.combine(Arrays.copyOf(Packing.pack(items, count, type), data.length), data);
                    Packing.unpack(data, items, count, type);
                };
    }

    static Effect swapping(byte @Nullable [] expected, byte @Nullable [] data) {
        Effect swap = replacing(data);
        return (items, count, type) -> {
            if (Arrays.equals(expected, Packing.pack(items, count, type))) {
                swap.apply(items, count, type);
            }
        };
    }
}
