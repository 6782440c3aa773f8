package mpi;

/** A communicator with a Cartesian topology. */
public final class CartComm extends Intracomm {
    CartComm(int handle) {
        super(handle);
    }
}
