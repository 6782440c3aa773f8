package mpi;

/** A reduction operator. */
public final class Op {
    int handle;

    Op(int handle) {
        this.handle = handle;
    }
}
