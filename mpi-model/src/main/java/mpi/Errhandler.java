package mpi;

/** Decides what becomes of a failed call. */
public final class Errhandler {
    int handle;

    Errhandler(int handle) {
        this.handle = handle;
    }
}
