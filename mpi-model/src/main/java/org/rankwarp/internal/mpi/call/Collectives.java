package org.rankwarp.internal.mpi.call;

/** Collective communication. */
public interface Collectives {}
