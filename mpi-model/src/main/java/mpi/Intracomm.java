package mpi;

/** A communicator within one group. */
public class Intracomm extends ScanComm {
    Intracomm(int handle) {
        super(handle);
    }
}
