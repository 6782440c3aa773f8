package mpi;

import org.rankwarp.internal.mpi.datatype.Predefined;

/** The layout of data in a buffer. */
public final class Datatype {
    int handle;

    Datatype(int handle) {
        this.handle = handle;
    }

    Datatype(Predefined type) {
        this(type.handle());
    }
}
