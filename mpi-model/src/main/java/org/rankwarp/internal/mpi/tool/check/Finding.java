package org.rankwarp.internal.mpi.tool.check;

/**
 * All faults of one kind in one call at one line.
 *
 * @param rank the lowest rank that has it
 * @param message describes that rank's first case
 */
public record Finding(Fault fault, Site site, int rank, int rankCount, long occurrences, String message) {}
