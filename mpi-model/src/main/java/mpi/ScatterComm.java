package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Collectives;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** The scatters of a communicator. */
abstract class ScatterComm extends RootedComm {
    ScatterComm(int handle) {
        super(handle);
    }

    public final void scatter(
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
                    .scatter(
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

    public final Request iScatter(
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
                    .iscatter(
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

    /** In place at the root. The other ranks pass their receive buffer. */
    public final void scatter(@Nullable Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .scatter(
                            type.memory(buf),
                            count,
                            type.handle,
                            unlessRoot(type.memory(buf), root),
                            count,
                            type.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root) throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .iscatter(
                            Binding.direct(buf),
                            count,
                            type.handle,
                            unlessRoot(Binding.direct(buf), root),
                            count,
                            type.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void scatterv(
            @Nullable Object sendBuf,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .scatterv(
                            sendType.memory(sendBuf),
                            orNone(sendCounts),
                            orNone(sendDispls),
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

    public final Request iScatterv(
            @Nullable Buffer sendBuf,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType,
            int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .iscatterv(
                            Binding.direct(sendBuf),
                            orNone(sendCounts),
                            orNone(sendDispls),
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

    /** The root's in-place form. */
    public final void scatterv(
            @Nullable Object sendBuf, int[] sendCounts, int[] sendDispls, Datatype sendType, int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .scatterv(
                            sendType.memory(sendBuf),
                            sendCounts,
                            sendDispls,
                            sendType.handle,
                            null,
                            0,
                            sendType.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iScatterv(
            @Nullable Buffer sendBuf, int[] sendCounts, int[] sendDispls, Datatype sendType, int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .iscatterv(
                            Binding.direct(sendBuf),
                            sendCounts,
                            sendDispls,
                            sendType.handle,
                            null,
                            0,
                            sendType.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** For the ranks other than the root. */
    public final void scatterv(@Nullable Object recvBuf, int recvCount, Datatype recvType, int root)
            throws MPIException {
        try {
            Binding.chapter(Collectives.class)
                    .scatterv(
                            Memory.empty(),
                            NONE,
                            NONE,
                            recvType.handle,
                            recvType.memory(recvBuf),
                            recvCount,
                            recvType.handle,
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iScatterv(@Nullable Buffer recvBuf, int recvCount, Datatype recvType, int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(Collectives.class)
                    .iscatterv(
                            Memory.empty(),
                            NONE,
                            NONE,
                            recvType.handle,
                            Binding.direct(recvBuf),
                            recvCount,
                            recvType.handle,
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
