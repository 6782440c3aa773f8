package org.rankwarp.internal.mpi.memory;

import java.lang.foreign.MemorySegment;

/** The buffer of a message that has a size and no data. */
enum SizeOnlyMemory implements Memory {
    INSTANCE;

    @Override
    public ElementKind elementKind() {
        return ElementKind.UNTYPED;
    }

    @Override
    public long sizeBytes() {
        return Long.MAX_VALUE;
    }

    @Override
    public long lowestOffset() {
        return Long.MIN_VALUE;
    }

    @Override
    public boolean holdsData() {
        return false;
    }

    @Override
    public Memory shifted(long offsetBytes) {
        return this;
    }

    @Override
    public void read(long offsetBytes, MemorySegment target, long targetOffsetBytes, long lengthBytes) {}

    @Override
    public void write(long offsetBytes, MemorySegment source, long sourceOffsetBytes, long lengthBytes) {}
}
