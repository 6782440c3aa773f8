package org.rankwarp.internal.mpi.call;

/** Spawning, ports and published names. */
public interface Processes {}
