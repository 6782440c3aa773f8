package mpi;

/** The point-to-point calls of a communicator. */
abstract class PointToPointComm extends CommBase {
    PointToPointComm(int handle) {
        super(handle);
    }
}
