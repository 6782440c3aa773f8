package mpi;

/** A communicator between two groups. */
public final class Intercomm extends Comm {
    Intercomm(int handle) {
        super(handle);
    }
}
