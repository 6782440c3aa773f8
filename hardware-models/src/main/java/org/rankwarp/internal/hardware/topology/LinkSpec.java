package org.rankwarp.internal.hardware.topology;

/** One direction of a cable. Its latency includes that of the switch it leads into. */
public record LinkSpec(double bandwidthBytesPerS, long latencyPs) {}
