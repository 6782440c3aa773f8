package mpi;

/** A communicator. */
public class Comm extends CollectiveComm {
    Comm(int handle) {
        super(handle);
    }
}
