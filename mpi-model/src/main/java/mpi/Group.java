package mpi;

/** An ordered set of processes. */
public final class Group {
    int handle;

    Group(int handle) {
        this.handle = handle;
    }
}
