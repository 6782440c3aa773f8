package org.rankwarp.internal.mpi.call.collectives;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.memory.Memory;

/** A member's contribution: packed blocks, one after another. A buffer without data gives only their sizes. */
final class Parts {
    private final @Nullable MemorySegment data;
    private final long blockBytes;

    /** Null if all blocks have {@code blockBytes}. */
    private final long @Nullable [] bytesBefore;

    Parts(@Nullable MemorySegment data, long blockBytes, long @Nullable [] bytesBefore) {
        this.data = data;
        this.blockBytes = blockBytes;
        this.bytesBefore = bytesBefore;
    }

    long bytesBefore(int block) {
        return bytesBefore == null ? block * blockBytes : bytesBefore[block];
    }

    long sizeBytes(int block) {
        return bytesBefore(block + 1) - bytesBefore(block);
    }

    /** A block that is too long fills the buffer, and is then an error. */
    void unpack(int block, Memory target, int count, Datatype type) {
        if (data == null) {
            Packing.unpack(MemorySegment.NULL, 0, sizeBytes(block), Memory.sizeOnly(), count, type);
        } else {
            Packing.unpack(data, bytesBefore(block), sizeBytes(block), target, count, type);
        }
    }
}
