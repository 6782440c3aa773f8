package mpi;

import org.rankwarp.internal.mpi.call.Environment;
import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.error.MpiError;

/** A communicator's handle, and how it deals with errors. */
abstract class CommBase {
    int handle;

    CommBase(int handle) {
        this.handle = handle;
    }

    public final void setErrhandler(Errhandler handler) throws MPIException {
        try {
            Binding.chapter(Errors.class).setCommHandler(handle, handler.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void abort(int code) throws MPIException {
        Binding.chapter(Environment.class).abort(handle, code);
    }

    public final Errhandler getErrhandler() throws MPIException {
        try {
            return new Errhandler(Binding.chapter(Errors.class).getCommHandler(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void callErrhandler(int errorCode) throws MPIException {
        try {
            Binding.chapter(Errors.class).callCommHandler(handle, errorCode);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
