package mpi;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.MpiError;

/** Decides what becomes of a failed call. After a program's own handler has returned, the call throws. */
public final class Errhandler implements Freeable {
    /** A program's handler for communicators, windows or files. */
    @FunctionalInterface
    public interface Function<T> {
        void call(T object, int errorCode) throws MPIException;
    }

    int handle;

    Errhandler(int handle) {
        this.handle = handle;
    }

    public static Errhandler createForComm(Function<Comm> function) throws MPIException {
        return new Errhandler(
                Binding.chapter(Errors.class).createCommHandler((comm, code) -> call(function, commOf(comm), code)));
    }

    public static Errhandler createForWin(Function<Win> function) throws MPIException {
        return new Errhandler(Binding.chapter(Errors.class)
                .createWinHandler((window, code) -> call(function, new Win(window), code)));
    }

    public static Errhandler createForFile(Function<File> function) throws MPIException {
        return new Errhandler(
                Binding.chapter(Errors.class).createFileHandler((_, code) -> call(function, File.FILE_NULL, code)));
    }

    @Override
    public void free() throws MPIException {
        try {
            Binding.chapter(Errors.class).freeHandler(handle);
            // All ranks share the predefined objects.
            if (handle != Errors.ARE_FATAL && handle != Errors.RETURN) {
                handle = Errors.HANDLER_NULL;
            }
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public boolean isNull() {
        return handle == Errors.HANDLER_NULL;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Errhandler that && that.handle == handle;
    }

    @Override
    public int hashCode() {
        return handle;
    }

    private static Comm commOf(int handle) {
        if (handle == Communicator.WORLD || handle == Communicator.SELF) {
            return handle == Communicator.WORLD ? MPI.COMM_WORLD : MPI.COMM_SELF;
        }
        return MpiRank.current().communicator(handle).isInter() ? new Intercomm(handle) : new Intracomm(handle);
    }

    private static <T> void call(Function<T> function, T object, int code) {
        try {
            function.call(object, code);
        } catch (MPIException e) {
            throw new IllegalStateException("an error handler failed", e);
        }
    }
}
