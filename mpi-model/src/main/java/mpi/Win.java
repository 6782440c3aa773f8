package mpi;

/** A window of memory for one-sided communication. */
public final class Win extends WinBase {
    Win(int handle) {
        super(handle);
    }
}
