package mpi;

/** The scans of an intracommunicator. */
abstract class ScanComm extends Comm {
    ScanComm(int handle) {
        super(handle);
    }
}
