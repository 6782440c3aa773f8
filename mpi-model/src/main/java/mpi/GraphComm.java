package mpi;

/** A communicator with a graph topology. */
public final class GraphComm extends Intracomm {
    GraphComm(int handle) {
        super(handle);
    }
}
