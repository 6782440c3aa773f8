package org.rankwarp.internal.hardware.network;

/**
 * How much one link carried in a run.
 *
 * @param busyPs the time that its bytes take at its full bandwidth
 */
public record LinkUse(String name, String tier, double bandwidthBytesPerS, double bytes, double busyPs) {}
