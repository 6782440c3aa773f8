package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.GlobalReductions;
import org.rankwarp.internal.mpi.error.MpiError;

/** The scans of an intracommunicator. */
abstract class ScanComm extends Comm {
    ScanComm(int handle) {
        super(handle);
    }

    public final void scan(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .scan(type.memory(sendBuf), type.memory(recvBuf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iScan(@Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .iscan(Binding.direct(sendBuf), Binding.direct(recvBuf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void scan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .scan(null, type.memory(buf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .iscan(null, Binding.direct(buf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void exScan(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .exscan(type.memory(sendBuf), type.memory(recvBuf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iExScan(@Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .iexscan(
                            Binding.direct(sendBuf), Binding.direct(recvBuf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** In place. */
    public final void exScan(@Nullable Object buf, int count, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(GlobalReductions.class)
                    .exscan(null, type.memory(buf), count, type.handle, op.handle(), handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op) throws MPIException {
        try {
            return new Request(Binding.chapter(GlobalReductions.class)
                    .iexscan(null, Binding.direct(buf), count, type.handle, op.handle(), handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
