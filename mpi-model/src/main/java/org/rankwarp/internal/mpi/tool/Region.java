package org.rankwarp.internal.mpi.tool;

import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.memory.Memory;

/** Items of a datatype, from an offset in a buffer. */
public record Region(Memory memory, long offsetBytes, long count, Datatype type) {
    public long sizeBytes() {
        return type.sizeBytes(count);
    }
}
