package mpi;

import org.rankwarp.internal.mpi.error.MpiError;

/** A window's synchronisation calls. */
abstract class WinEpochs extends WinAccess {
    WinEpochs(int handle) {
        super(handle);
    }

    public final void fence(int assertion) throws MPIException {
        try {
            calls().fence(assertion, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void post(Group group, int assertion) throws MPIException {
        try {
            calls().post(group.handle, assertion, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void start(Group group, int assertion) throws MPIException {
        try {
            calls().start(group.handle, assertion, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void complete() throws MPIException {
        try {
            calls().complete(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void waitFor() throws MPIException {
        try {
            calls().waitFor(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final boolean test() throws MPIException {
        try {
            return calls().test(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void lock(int lockType, int target, int assertion) throws MPIException {
        try {
            calls().lock(lockType, target, assertion, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void unlock(int target) throws MPIException {
        try {
            calls().unlock(target, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void lockAll(int assertion) throws MPIException {
        try {
            calls().lockAll(assertion, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void unlockAll() throws MPIException {
        try {
            calls().unlockAll(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void flush(int target) throws MPIException {
        try {
            calls().flush(target, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void flushLocal(int target) throws MPIException {
        try {
            calls().flushLocal(target, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void flushAll() throws MPIException {
        try {
            calls().flushAll(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void flushLocalAll() throws MPIException {
        try {
            calls().flushLocalAll(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void sync() throws MPIException {
        try {
            calls().sync(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
