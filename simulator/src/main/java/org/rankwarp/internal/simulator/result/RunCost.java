package org.rankwarp.internal.simulator.result;

/**
 * What a simulation cost the computer that ran it.
 *
 * @param loopS the wall time without start-up and loading
 * @param peakResidentBytes of the whole process; 0 if unknown
 */
public record RunCost(
        String engine,
        int threads,
        long events,
        long windows,
        long parallelWindows,
        long crossThreadEvents,
        double wallS,
        double loopS,
        long peakResidentBytes) {}
