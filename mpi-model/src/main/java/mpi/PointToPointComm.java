package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.Receipt;

/** The point-to-point calls of a communicator. */
abstract class PointToPointComm extends PackingComm {
    PointToPointComm(int handle) {
        super(handle);
    }

    public final void send(@Nullable Object buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            calls().send(type.memory(buffer), count, type.handle, target, tag, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iSend(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Request(calls().isend(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Prequest sendInit(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Prequest(calls().sendInit(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void bSend(@Nullable Object buffer, int count, Datatype type, int target, int tag)
            throws MPIException {
        try {
            calls().bsend(type.memory(buffer), count, type.handle, target, tag, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request ibSend(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Request(calls().ibsend(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Prequest bSendInit(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Prequest(calls().bsendInit(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void sSend(@Nullable Object buffer, int count, Datatype type, int target, int tag)
            throws MPIException {
        try {
            calls().ssend(type.memory(buffer), count, type.handle, target, tag, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request isSend(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Request(calls().issend(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Prequest sSendInit(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Prequest(calls().ssendInit(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void rSend(@Nullable Object buffer, int count, Datatype type, int target, int tag)
            throws MPIException {
        try {
            calls().rsend(type.memory(buffer), count, type.handle, target, tag, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request irSend(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Request(calls().irsend(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Prequest rSendInit(Buffer buffer, int count, Datatype type, int target, int tag) throws MPIException {
        try {
            return new Prequest(calls().rsendInit(Binding.direct(buffer), count, type.handle, target, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Status recv(@Nullable Object buffer, int count, Datatype type, int source, int tag)
            throws MPIException {
        try {
            Receipt receipt = calls().recv(type.memory(buffer), count, type.handle, source, tag, handle);
            return new Status(receipt);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request iRecv(Buffer buffer, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Request(calls().irecv(Binding.direct(buffer), count, type.handle, source, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Prequest recvInit(Buffer buffer, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Prequest(calls().recvInit(Binding.direct(buffer), count, type.handle, source, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Status sendRecv(
            @Nullable Object sendBuffer,
            int sendCount,
            Datatype sendType,
            int target,
            int sendTag,
            @Nullable Object receiveBuffer,
            int receiveCount,
            Datatype receiveType,
            int source,
            int receiveTag)
            throws MPIException {
        try {
            Receipt receipt = calls().sendrecv(
                            sendType.memory(sendBuffer),
                            sendCount,
                            sendType.handle,
                            target,
                            sendTag,
                            receiveType.memory(receiveBuffer),
                            receiveCount,
                            receiveType.handle,
                            source,
                            receiveTag,
                            handle);
            return new Status(receipt);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Status sendRecvReplace(
            @Nullable Object buffer, int count, Datatype type, int target, int sendTag, int source, int receiveTag)
            throws MPIException {
        try {
            Receipt receipt = calls().sendrecvReplace(
                            type.memory(buffer), count, type.handle, target, sendTag, source, receiveTag, handle);
            return new Status(receipt);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Status probe(int source, int tag) throws MPIException {
        try {
            return new Status(calls().probe(source, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Null if there is no such message yet. */
    public final @Nullable Status iProbe(int source, int tag) throws MPIException {
        try {
            return Status.orNull(calls().iprobe(source, tag, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    private static PointToPoint calls() {
        return Binding.chapter(PointToPoint.class);
    }
}
