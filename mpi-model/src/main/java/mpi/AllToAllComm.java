package mpi;

import java.nio.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.AllCollectives;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.error.MpiError;

/** The allgathers and alltoalls of a communicator. */
abstract class AllToAllComm extends ScatterComm {
    AllToAllComm(int handle) {
        super(handle);
    }

    public final void allGather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .allgather(
                            sendType.memory(sendBuf),
                            sendCount,
                            sendType.handle,
                            recvType.memory(recvBuf),
                            recvCount,
                            recvType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllGather(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .iallgather(
                            Binding.direct(sendBuf),
                            sendCount,
                            sendType.handle,
                            Binding.direct(recvBuf),
                            recvCount,
                            recvType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .allgather(null, 0, type.handle, type.memory(buf), count, type.handle, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllGather(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .iallgather(null, 0, type.handle, Binding.direct(buf), count, type.handle, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void allGatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .allgatherv(
                            sendType.memory(sendBuf),
                            sendCount,
                            sendType.handle,
                            recvType.memory(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllGatherv(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .iallgatherv(
                            Binding.direct(sendBuf),
                            sendCount,
                            sendType.handle,
                            Binding.direct(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void allGatherv(@Nullable Object recvBuf, int[] recvCounts, int[] recvDispls, Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .allgatherv(
                            null,
                            0,
                            recvType.handle,
                            recvType.memory(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllGatherv(@Nullable Buffer recvBuf, int[] recvCounts, int[] recvDispls, Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .iallgatherv(
                            null,
                            0,
                            recvType.handle,
                            Binding.direct(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void allToAll(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .alltoall(
                            sendType.memory(sendBuf),
                            sendCount,
                            sendType.handle,
                            recvType.memory(recvBuf),
                            recvCount,
                            recvType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllToAll(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .ialltoall(
                            Binding.direct(sendBuf),
                            sendCount,
                            sendType.handle,
                            Binding.direct(recvBuf),
                            recvCount,
                            recvType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void allToAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .alltoall(null, 0, type.handle, type.memory(buf), count, type.handle, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllToAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .ialltoall(null, 0, type.handle, Binding.direct(buf), count, type.handle, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void allToAllv(
            @Nullable Object sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .alltoallv(
                            sendType.memory(sendBuf),
                            sendCounts,
                            sendDispls,
                            sendType.handle,
                            recvType.memory(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllToAllv(
            @Nullable Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .ialltoallv(
                            Binding.direct(sendBuf),
                            sendCounts,
                            sendDispls,
                            sendType.handle,
                            Binding.direct(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void allToAllv(@Nullable Object recvBuf, int[] recvCounts, int[] recvDispls, Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .alltoallv(
                            null,
                            NONE,
                            NONE,
                            recvType.handle,
                            recvType.memory(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllToAllv(@Nullable Buffer recvBuf, int[] recvCounts, int[] recvDispls, Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .ialltoallv(
                            null,
                            NONE,
                            NONE,
                            recvType.handle,
                            Binding.direct(recvBuf),
                            recvCounts,
                            recvDispls,
                            recvType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Displacements are in bytes. */
    public final void allToAllw(
            @Nullable Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            @Nullable Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .alltoallw(
                            Binding.direct(sendBuf),
                            sendCounts,
                            widened(sendDispls),
                            handles(sendTypes),
                            Binding.direct(recvBuf),
                            recvCounts,
                            widened(recvDispls),
                            handles(recvTypes),
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllToAllw(
            @Nullable Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            @Nullable Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .ialltoallw(
                            Binding.direct(sendBuf),
                            sendCounts,
                            widened(sendDispls),
                            handles(sendTypes),
                            Binding.direct(recvBuf),
                            recvCounts,
                            widened(recvDispls),
                            handles(recvTypes),
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void allToAllw(@Nullable Buffer recvBuf, int[] recvCounts, int[] recvDispls, Datatype[] recvTypes)
            throws MPIException {
        try {
            Binding.chapter(AllCollectives.class)
                    .alltoallw(
                            null,
                            NONE,
                            new long[0],
                            NONE,
                            Binding.direct(recvBuf),
                            recvCounts,
                            widened(recvDispls),
                            handles(recvTypes),
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllToAllw(@Nullable Buffer recvBuf, int[] recvCounts, int[] recvDispls, Datatype[] recvTypes)
            throws MPIException {
        try {
            return new Request(Binding.chapter(AllCollectives.class)
                    .ialltoallw(
                            null,
                            NONE,
                            new long[0],
                            NONE,
                            Binding.direct(recvBuf),
                            recvCounts,
                            widened(recvDispls),
                            handles(recvTypes),
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    static long[] widened(int[] values) {
        return Arrays.stream(values).asLongStream().toArray();
    }

    static int[] handles(Datatype[] types) {
        return Arrays.stream(types)
                .mapToInt(type -> type == null ? DatatypeHandle.NULL : type.handle)
                .toArray();
    }
}
