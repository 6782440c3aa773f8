package mpi;

/** The collective calls of a communicator. */
abstract class CollectiveComm extends PointToPointComm {
    CollectiveComm(int handle) {
        super(handle);
    }
}
