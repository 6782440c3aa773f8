package org.rankwarp.internal.mpi.call;

/** Datatypes and packing. */
public interface Types {}
