package mpi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** What all wrappers share. Each catches MpiError and throws {@code new MPIException(error)}. */
final class Binding {
    /** Stands, by its identity, for a buffer of any size without data. */
    static final ByteBuffer NO_DATA = ByteBuffer.allocateDirect(0);

    private Binding() {}

    static <T> T chapter(Class<T> type) {
        return MpiRank.chapter(type);
    }

    /** A buffer parameter of type Object. */
    @SuppressWarnings("ReferenceEquality")
    static Memory memory(@Nullable Object buffer) {
        try {
            return buffer == NO_DATA ? Memory.sizeOnly() : Memory.of(buffer);
        } catch (MpiError e) {
            return new UnfitBuffer(e);
        }
    }

    /** A buffer parameter of type Buffer, which a real library needs to be direct. */
    static Memory direct(@Nullable Buffer buffer) {
        if (buffer != null && !buffer.isDirect()) {
            throw new IllegalArgumentException("The buffer must be direct, like those of MPI.newIntBuffer.");
        }
        return memory(buffer);
    }
}
