package org.rankwarp.internal.mpi.call;

/** Info objects. */
public interface Infos {}
