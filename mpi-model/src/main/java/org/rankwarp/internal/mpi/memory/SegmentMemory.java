package org.rankwarp.internal.mpi.memory;

import java.lang.foreign.MemorySegment;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** Storage inside this process, whose offset 0 is at {@code originBytes} in the segment. */
record SegmentMemory(MemorySegment segment, long originBytes, ElementKind elementKind) implements Memory {
    static final Memory EMPTY = new SegmentMemory(MemorySegment.ofArray(new byte[0]), 0, ElementKind.UNTYPED);

    @Override
    public long sizeBytes() {
        return segment.byteSize() - originBytes;
    }

    @Override
    public long lowestOffset() {
        return -originBytes;
    }

    @Override
    public Memory shifted(long offsetBytes) {
        return offsetBytes == 0 ? this : new SegmentMemory(segment, originBytes + offsetBytes, elementKind);
    }

    @Override
    public void read(long offsetBytes, MemorySegment target, long targetOffsetBytes, long lengthBytes) {
        if (lengthBytes != 0) {
            checkRange(offsetBytes, lengthBytes);
            MemorySegment.copy(segment, originBytes + offsetBytes, target, targetOffsetBytes, lengthBytes);
        }
    }

    @Override
    public void write(long offsetBytes, MemorySegment source, long sourceOffsetBytes, long lengthBytes) {
        if (lengthBytes != 0) {
            checkRange(offsetBytes, lengthBytes);
            checkWritable();
            MemorySegment.copy(source, sourceOffsetBytes, segment, originBytes + offsetBytes, lengthBytes);
        }
    }

    @Override
    public void checkWritable() {
        if (segment.isReadOnly()) {
            throw new MpiError(ErrorClass.BUFFER, "the buffer is read-only");
        }
    }
}
