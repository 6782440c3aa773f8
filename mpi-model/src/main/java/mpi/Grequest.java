package mpi;

import java.util.Objects;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.call.Requests;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.Receipt;

/** A generalised request: an operation of the program's own, which waits and tests treat like any other. */
public final class Grequest extends Request {
    /** An exception from one of these fails the call that ran it. */
    public interface Callbacks {
        /** Fills in the status of the complete request. */
        void query(Status status) throws MPIException;

        /** Runs once, when the request is both complete and freed. */
        default void free() throws MPIException {}

        default void cancel(boolean complete) throws MPIException {}
    }

    /** The handle by which it can still be completed after {@link #free}. */
    private int pending;

    private Grequest(int handle) {
        super(handle);
        pending = handle;
    }

    public static Grequest start(Callbacks callbacks) throws MPIException {
        return new Grequest(calls().grequestStart(new Adapter(callbacks)));
    }

    public void complete() throws MPIException {
        try {
            calls().grequestComplete(pending);
        } catch (MpiError e) {
            throw new MPIException(e);
        } finally {
            pending = PointToPoint.REQUEST_NULL;
        }
    }

    private record Adapter(Callbacks callbacks) implements Requests.Callbacks {
        @Override
        public Receipt query() {
            Status status = new Status(Receipt.EMPTY);
            try {
                callbacks.query(status);
            } catch (MPIException e) {
                throw errorOf(e);
            }
            return status.receipt();
        }

        @Override
        public void free() {
            try {
                callbacks.free();
            } catch (MPIException e) {
                throw errorOf(e);
            }
        }

        @Override
        public void cancel(boolean complete) {
            try {
                callbacks.cancel(complete);
            } catch (MPIException e) {
                throw errorOf(e);
            }
        }

        private static MpiError errorOf(MPIException failure) {
            ErrorClass kind =
                    Objects.requireNonNullElse(ErrorClass.withCode(failure.getErrorClass()), ErrorClass.OTHER);
            return new MpiError(
                    kind,
                    failure.getErrorCode(),
                    "a callback of a generalised request failed: " + failure.getMessage());
        }
    }
}
