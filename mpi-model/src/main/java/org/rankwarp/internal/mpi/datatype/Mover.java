package org.rankwarp.internal.mpi.datatype;

import java.lang.foreign.MemorySegment;
import org.rankwarp.internal.mpi.memory.Memory;

/** One pass between a program's memory and a stretch of packed bytes, in either direction. */
final class Mover {
    private final Memory memory;
    private final MemorySegment packed;
    private final boolean packing;
    private final long endBytes;
    private long positionBytes;

    Mover(Memory memory, MemorySegment packed, long startBytes, long lengthBytes, boolean packing) {
        this.memory = memory;
        this.packed = packed;
        this.packing = packing;
        this.positionBytes = startBytes;
        this.endBytes = startBytes + lengthBytes;
    }

    boolean isDone() {
        return positionBytes == endBytes;
    }

    void block(long offsetBytes, long lengthBytes) {
        long movedBytes = Math.min(lengthBytes, endBytes - positionBytes);
        if (packing) {
            memory.read(offsetBytes, packed, positionBytes, movedBytes);
        } else {
            memory.write(offsetBytes, packed, positionBytes, movedBytes);
        }
        positionBytes += movedBytes;
    }

    void blocks(long offsetBytes, long lengthBytes, long count, long strideBytes) {
        MemorySegment storage = memory.segment();
        long whole = storage == null ? 0 : Math.min(count, (endBytes - positionBytes) / lengthBytes);
        if (storage != null && whole > 0) {
            memory.checkRange(offsetBytes, lengthBytes);
            memory.checkRange(Checked.add(offsetBytes, Checked.multiply(whole - 1, strideBytes)), lengthBytes);
            long firstBytes = offsetBytes - memory.lowestOffset();
            if (packing) {
                copy(storage, firstBytes, strideBytes, packed, positionBytes, lengthBytes, lengthBytes, whole);
            } else {
                memory.checkWritable();
                copy(packed, positionBytes, lengthBytes, storage, firstBytes, strideBytes, lengthBytes, whole);
            }
            positionBytes += whole * lengthBytes;
        }
        for (long i = whole; i < count && !isDone(); i++) {
            block(offsetBytes + i * strideBytes, lengthBytes);
        }
    }

    private static void copy(
            MemorySegment source,
            long sourceBytes,
            long sourceStrideBytes,
            MemorySegment target,
            long targetBytes,
            long targetStrideBytes,
            long lengthBytes,
            long count) {
        for (long i = 0; i < count; i++) {
            MemorySegment.copy(
                    source,
                    sourceBytes + i * sourceStrideBytes,
                    target,
                    targetBytes + i * targetStrideBytes,
                    lengthBytes);
        }
    }
}
