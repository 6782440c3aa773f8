package org.rankwarp.internal.mpi.call;

/** Communicators and their attributes. */
public interface Communicators {}
