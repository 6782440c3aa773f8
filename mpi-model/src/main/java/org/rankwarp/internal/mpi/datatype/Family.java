package org.rankwarp.internal.mpi.datatype;

/** The groups by which the standard says which operators a predefined type allows. */
public enum Family {
    C_INTEGER,
    FORTRAN_INTEGER,
    /** MPI_AINT, MPI_OFFSET and MPI_COUNT. */
    MULTI_LANGUAGE,
    FLOATING,
    COMPLEX,
    LOGICAL,
    BYTE,
    TEXT,
    PACKED,
    PAIR,
    MARKER
}
