package org.rankwarp.internal.mpi.call;

/** Groups of processes. */
public interface Groups {}
