package mpi;

/** Pairs of keys and values. */
public final class Info {
    int handle;

    Info(int handle) {
        this.handle = handle;
    }
}
