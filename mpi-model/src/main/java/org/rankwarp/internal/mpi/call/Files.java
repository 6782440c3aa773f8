package org.rankwarp.internal.mpi.call;

/** File I/O. */
public interface Files {}
