package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.GlobalReductions;
import org.rankwarp.internal.mpi.error.MpiError;

/** The reductions of a communicator, and through its superclasses the other collectives. */
abstract class CollectiveComm extends NeighborComm {
    CollectiveComm(int handle) {
        super(handle);
    }

    public final void reduce(
            @Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .reduce(type.memory(sendBuf), type.memory(recvBuf), count, type.handle, op.handle(), root, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iReduce(
            @Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .ireduce(
                            Binding.direct(sendBuf),
                            Binding.direct(recvBuf),
                            count,
                            type.handle,
                            op.handle(),
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place at the root. The other ranks pass their send buffer. */
    public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .reduce(
                            unlessRoot(type.memory(buf), root),
                            type.memory(buf),
                            count,
                            type.handle,
                            op.handle(),
                            root,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root) throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .ireduce(
                            unlessRoot(Binding.direct(buf), root),
                            Binding.direct(buf),
                            count,
                            type.handle,
                            op.handle(),
                            root,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void allReduce(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .allreduce(type.memory(sendBuf), type.memory(recvBuf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllReduce(@Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .iallreduce(
                            Binding.direct(sendBuf), Binding.direct(recvBuf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .allreduce(null, type.memory(buf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .iallreduce(null, Binding.direct(buf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void reduceScatter(
            @Nullable Object sendBuf, @Nullable Object recvBuf, int[] counts, Datatype type, Op op)
            throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .reduceScatter(
                            type.memory(sendBuf), type.memory(recvBuf), counts, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iReduceScatter(
            @Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int[] counts, Datatype type, Op op)
            throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .ireduceScatter(
                            Binding.direct(sendBuf),
                            Binding.direct(recvBuf),
                            counts,
                            type.handle,
                            op.handle(),
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .reduceScatter(null, type.memory(buf), counts, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iReduceScatter(@Nullable Buffer buf, int[] counts, Datatype type, Op op) throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .ireduceScatter(null, Binding.direct(buf), counts, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void reduceScatterBlock(
            @Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .reduceScatterBlock(
                            type.memory(sendBuf), type.memory(recvBuf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iReduceScatterBlock(
            @Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op) throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .ireduceScatterBlock(
                            Binding.direct(sendBuf), Binding.direct(recvBuf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .reduceScatterBlock(null, type.memory(buf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iReduceScatterBlock(@Nullable Buffer buf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .ireduceScatterBlock(null, Binding.direct(buf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
