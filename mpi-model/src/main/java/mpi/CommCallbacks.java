package mpi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.attribute.CopyCallback;
import org.rankwarp.internal.mpi.attribute.DeleteCallback;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.topology.Cartesian;

/** Turns a program's attribute functions into the library's callbacks. */
final class CommCallbacks {
    private CommCallbacks() {}

    static CopyCallback copying(Comm.@Nullable CopyFunction function) {
        if (function == null) {
            return CopyCallback.NONE;
        }
        return (comm, keyval, value) -> {
            try {
                return function.copy(wrap(comm), keyval, value);
            } catch (MPIException e) {
                throw failure("copy", e);
            }
        };
    }

    static DeleteCallback deleting(Comm.@Nullable DeleteFunction function) {
        if (function == null) {
            return DeleteCallback.NONE;
        }
        return (comm, keyval, value) -> {
            try {
                function.delete(wrap(comm), keyval, value);
            } catch (MPIException e) {
                throw failure("delete", e);
            }
        };
    }

    /** An object of the class that fits a valid handle. */
    static Comm wrap(int handle) {
        if (handle == Communicator.WORLD || handle == Communicator.SELF) {
            return handle == Communicator.WORLD ? MPI.COMM_WORLD : MPI.COMM_SELF;
        }
        Communicator found = MpiRank.current().communicator(handle);
        if (found.topology() == null) {
            return found.isInter() ? new Intercomm(handle) : new Intracomm(handle);
        }
        return found.topology() instanceof Cartesian ? new CartComm(handle) : new GraphComm(handle);
    }

    private static MpiError failure(String role, MPIException cause) {
        ErrorClass errorClass =
                Objects.requireNonNullElse(ErrorClass.withCode(cause.getErrorClass()), ErrorClass.OTHER);
        return new MpiError(errorClass, "an attribute's " + role + " function failed: " + cause.getMessage());
    }
}
