package mpi;

/** An operation that is under way. */
public class Request {
    int handle;

    Request(int handle) {
        this.handle = handle;
    }
}
