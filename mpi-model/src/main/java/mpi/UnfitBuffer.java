package mpi;

import java.lang.foreign.MemorySegment;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.ElementKind;
import org.rankwarp.internal.mpi.memory.Memory;

/** An object that is no buffer. It fails when it is used, so that the error is that of the call and its handler. */
record UnfitBuffer(MpiError error) implements Memory {
    @Override
    public ElementKind elementKind() {
        return ElementKind.UNTYPED;
    }

    @Override
    public long sizeBytes() {
        return 0;
    }

    @Override
    public long lowestOffset() {
        return 0;
    }

    @Override
    public Memory shifted(long offsetBytes) {
        return this;
    }

    @Override
    public void checkRange(long offsetBytes, long lengthBytes) {
        if (lengthBytes != 0) {
            throw error;
        }
    }

    @Override
    public void read(long offsetBytes, MemorySegment target, long targetOffsetBytes, long lengthBytes) {
        checkRange(offsetBytes, lengthBytes);
    }

    @Override
    public void write(long offsetBytes, MemorySegment source, long sourceOffsetBytes, long lengthBytes) {
        checkRange(offsetBytes, lengthBytes);
    }
}
