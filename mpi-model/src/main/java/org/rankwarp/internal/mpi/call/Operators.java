package org.rankwarp.internal.mpi.call;

/** Reduction operators. */
public interface Operators {}
