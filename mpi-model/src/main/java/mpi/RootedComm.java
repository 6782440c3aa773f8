package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Collectives;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** The barrier, broadcast and gathers of a communicator. */
abstract class RootedComm extends PointToPointComm {
    static final int[] NONE = {};

    RootedComm(int handle) {
        super(handle);
    }

    public final void barrier() throws MPIException {
        try {
            Binding.chapter(Collectives.class).barrier(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iBarrier() throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class).ibarrier(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void bcast(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            Binding.chapter(Collectives.class).bcast(type.memory(buf), count, type.handle, root, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        try {
            return new Request(
                    Binding.chapter(Collectives.class).ibcast(Binding.direct(buf), count, type.handle, root, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void gather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .gather(
                            sendType.memory(sendBuf),
                            sendCount,
                            sendType.handle,
                            recvType.memory(recvBuf),
                            recvCount,
                            recvType.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iGather(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .igather(
                            Binding.direct(sendBuf),
                            sendCount,
                            sendType.handle,
                            Binding.direct(recvBuf),
                            recvCount,
                            recvType.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place at the root. The other ranks pass their send buffer. */
    public final void gather(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .gather(
                            unlessRoot(type.memory(buf), root),
                            count,
                            type.handle,
                            type.memory(buf),
                            count,
                            type.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iGather(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .igather(
                            unlessRoot(Binding.direct(buf), root),
                            count,
                            type.handle,
                            Binding.direct(buf),
                            count,
                            type.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void gatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            Datatype recvType,
            int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .gatherv(
                            sendType.memory(sendBuf),
                            sendCount,
                            sendType.handle,
                            recvType.memory(recvBuf),
                            orNone(recvCounts),
                            orNone(recvDispls),
                            recvType.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iGatherv(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            Datatype recvType,
            int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .igatherv(
                            Binding.direct(sendBuf),
                            sendCount,
                            sendType.handle,
                            Binding.direct(recvBuf),
                            orNone(recvCounts),
                            orNone(recvDispls),
                            recvType.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The root's in-place form. */
    public final void gatherv(@Nullable Object recvBuf, int[] recvCounts, int[] recvDispls, Datatype recvType, int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .gatherv(
                            null,
                            0,
                            recvType.handle,
                            recvType.memory(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iGatherv(
            @Nullable Buffer recvBuf, int[] recvCounts, int[] recvDispls, Datatype recvType, int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .igatherv(
                            null,
                            0,
                            recvType.handle,
                            Binding.direct(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** For the ranks other than the root. */
    public final void gatherv(@Nullable Object sendBuf, int sendCount, Datatype sendType, int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .gatherv(
                            sendType.memory(sendBuf),
                            sendCount,
                            sendType.handle,
                            Memory.empty(),
                            NONE,
                            NONE,
                            sendType.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iGatherv(@Nullable Buffer sendBuf, int sendCount, Datatype sendType, int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .igatherv(
                            Binding.direct(sendBuf),
                            sendCount,
                            sendType.handle,
                            Memory.empty(),
                            NONE,
                            NONE,
                            sendType.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Turns the root's buffer into MPI_IN_PLACE. It asks for the rank without a call that tools would see. */
    final @Nullable Memory unlessRoot(Memory buffer, int root) {
        try {
            Communicator on = MpiRank.current().communicator(handle);
            return !on.isInter() && on.rank() == root ? null : buffer;
        } catch (MpiError _) {
            // The call itself reports the handle.
            return buffer;
        }
    }

    /** Ranks other than the root need no counts. */
    static int[] orNone(int @Nullable [] values) {
        return values == null ? NONE : values;
    }
}
