package org.rankwarp.internal.mpi.call;

/** Cartesian and graph topologies. */
public interface Topologies {}
