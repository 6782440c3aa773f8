package org.rankwarp.internal.kernel.engine;

/**
 * What a run cost the kernel.
 *
 * @param finished false if the observer stopped the run before its last event
 * @param events committed events; the same on every engine
 * @param parallelWindows the windows that ran on more than one thread
 * @param crossThreadEvents events that one thread created and another took over
 */
public record EngineStatistics(
        boolean finished, long events, long windows, long parallelWindows, long crossThreadEvents) {}
