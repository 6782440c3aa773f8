package org.rankwarp.internal.mpi.call;

/** One-sided communication. */
public interface OneSided {}
