package org.rankwarp.internal.mpi.call;

/** Conversions of handles between languages. */
public interface Handles {}
