package mpi;

import org.rankwarp.internal.mpi.error.MpiError;

/** A persistent request. */
public final class Prequest extends Request {
    Prequest(int handle) {
        super(handle);
    }

    public void start() throws MPIException {
        try {
            calls().start(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void startAll(Prequest[] requests) throws MPIException {
        try {
            calls().startAll(handlesOf(requests));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    @Override
    void completed() {
        // It has only become inactive.
    }
}
