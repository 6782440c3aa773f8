package org.rankwarp.internal.mpi.call.onesided;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.memory.Memory;

/** A typed buffer of the origin. */
record Items(Memory memory, int count, Datatype type) {
    Items {
        Packing.checkFits(memory, count, type);
    }

    long sizeBytes() {
        return type.sizeBytes(count);
    }

    /** Null if the buffer stands for a size only. */
    byte @Nullable [] pack() {
        return memory.holdsData() ? Packing.pack(memory, count, type) : null;
    }
}
