package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.Receipt;

/** A message that a matched probe has set aside for one receive. */
public final class Message {
    int handle = PointToPoint.MESSAGE_NULL;

    public boolean isNull() {
        return handle == PointToPoint.MESSAGE_NULL;
    }

    public boolean isNoProc() {
        return handle == PointToPoint.MESSAGE_NO_PROC;
    }

    public Status mProbe(int source, int tag, Comm comm) throws MPIException {
        try {
            return adopt(calls().mprobe(source, tag, comm.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Null if there is no such message yet. */
    public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
        try {
            PointToPoint.Matched found = calls().improbe(source, tag, comm.handle);
            return found == null ? null : adopt(found);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Status mRecv(@Nullable Object buffer, int count, Datatype type) throws MPIException {
        try {
            Receipt receipt = calls().mrecv(type.memory(buffer), count, type.handle, handle);
            handle = PointToPoint.MESSAGE_NULL;
            return new Status(receipt);
        } catch (MpiError e) {
            if (e.errorClass() == ErrorClass.TRUNCATE) {
                handle = PointToPoint.MESSAGE_NULL;
            }
            throw new MPIException(e);
        }
    }

    public Request imRecv(Buffer buffer, int count, Datatype type) throws MPIException {
        try {
            Request request = new Request(calls().imrecv(Binding.direct(buffer), count, type.handle, handle));
            handle = PointToPoint.MESSAGE_NULL;
            return request;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    private Status adopt(PointToPoint.Matched found) {
        handle = found.message();
        return new Status(found.status());
    }

    private static PointToPoint calls() {
        return Binding.chapter(PointToPoint.class);
    }
}
