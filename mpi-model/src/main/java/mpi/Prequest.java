package mpi;

/** A persistent request. */
public final class Prequest extends Request {
    Prequest(int handle) {
        super(handle);
    }
}
