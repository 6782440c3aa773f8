package mpi;

import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.call.FileErrors;
import org.rankwarp.internal.mpi.error.MpiError;

/** How files deal with errors. None can be open, so each stands for MPI_FILE_NULL. */
abstract class FileBase {
    public final void setErrhandler(Errhandler handler) throws MPIException {
        try {
            Binding.chapter(Errors.class).setFileHandler(FileErrors.FILE_NULL, handler.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Errhandler getErrhandler() throws MPIException {
        try {
            return new Errhandler(Binding.chapter(Errors.class).getFileHandler(FileErrors.FILE_NULL));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void callErrhandler(int errorCode) throws MPIException {
        try {
            Binding.chapter(Errors.class).callFileHandler(FileErrors.FILE_NULL, errorCode);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
