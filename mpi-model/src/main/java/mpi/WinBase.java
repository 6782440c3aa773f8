package mpi;

import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.error.MpiError;

/** A window's handle, and how it deals with errors. */
abstract class WinBase {
    int handle;

    WinBase(int handle) {
        this.handle = handle;
    }

    public final void setErrhandler(Errhandler handler) throws MPIException {
        try {
            Binding.chapter(Errors.class).setWinHandler(handle, handler.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Errhandler getErrhandler() throws MPIException {
        try {
            return new Errhandler(Binding.chapter(Errors.class).getWinHandler(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void callErrhandler(int errorCode) throws MPIException {
        try {
            Binding.chapter(Errors.class).callWinHandler(handle, errorCode);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
