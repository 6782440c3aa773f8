package org.rankwarp.internal.mpi.attribute;

/** What can carry attributes. A keyval serves one kind. */
public enum ObjectKind {
    COMMUNICATOR,
    DATATYPE,
    WINDOW
}
