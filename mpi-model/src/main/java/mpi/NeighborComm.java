package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.NeighborCollectives;
import org.rankwarp.internal.mpi.error.MpiError;

/** The neighbourhood collectives of a communicator. */
abstract class NeighborComm extends AllToAllComm {
    NeighborComm(int handle) {
        super(handle);
    }

    public final void neighborAllGather(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(NeighborCollectives.class)
                    .neighborAllgather(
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

    public final Request iNeighborAllGather(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(NeighborCollectives.class)
                    .ineighborAllgather(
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

    public final void neighborAllGatherv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(NeighborCollectives.class)
                    .neighborAllgatherv(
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

    public final Request iNeighborAllGatherv(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(NeighborCollectives.class)
                    .ineighborAllgatherv(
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

    public final void neighborAllToAll(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            Binding.chapter(NeighborCollectives.class)
                    .neighborAlltoall(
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

    public final Request iNeighborAllToAll(
            @Nullable Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            Datatype recvType)
            throws MPIException {
        try {
            return new Request(Binding.chapter(NeighborCollectives.class)
                    .ineighborAlltoall(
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

    public final void neighborAllToAllv(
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
            Binding.chapter(NeighborCollectives.class)
                    .neighborAlltoallv(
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

    public final Request iNeighborAllToAllv(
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
            return new Request(Binding.chapter(NeighborCollectives.class)
                    .ineighborAlltoallv(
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

    /** Displacements are in bytes. */
    public final void neighborAllToAllw(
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
            Binding.chapter(NeighborCollectives.class)
                    .neighborAlltoallw(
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

    public final Request iNeighborAllToAllw(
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
            return new Request(Binding.chapter(NeighborCollectives.class)
                    .ineighborAlltoallw(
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
}
