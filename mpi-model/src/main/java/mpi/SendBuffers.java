package mpi;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.error.MpiError;

/** The buffer for buffered sends, as {@link MPI} offers it. */
abstract class SendBuffers extends Constants {
    public static void attachBuffer(byte[] buffer) throws MPIException {
        try {
            Binding.chapter(PointToPoint.class).bufferAttach(Binding.memory(buffer), buffer.length);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Waits until the buffered messages have left. Null if no buffer was attached. */
    public static byte @Nullable [] detachBuffer() throws MPIException {
        MemorySegment storage =
                Binding.chapter(PointToPoint.class).bufferDetach().buffer().segment();
        return storage != null && storage.heapBase().orElse(null) instanceof byte[] array && array.length > 0
                ? array
                : null;
    }
}
