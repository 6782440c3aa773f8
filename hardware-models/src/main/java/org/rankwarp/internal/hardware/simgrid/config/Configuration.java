package org.rankwarp.internal.hardware.simgrid.config;

import org.rankwarp.internal.hardware.routing.TransferShape;

/**
 * SimGrid's options in force, as values.
 *
 * @param weightBytes {@code network/weight-S}: each link adds the time for this many bytes to a route's penalty
 * @param windowBytes {@code network/TCP-gamma}
 */
public record Configuration(
        TransferShape transferShape,
        double weightBytes,
        double windowBytes,
        boolean crossTraffic,
        double loopbackBytesPerS,
        double loopbackLatencyS,
        long detachedBelowBytes,
        long earlyStartBelowBytes,
        Overheads overheads,
        long testDelayPs,
        long probeDelayPs,
        boolean pollsBackOff) {}
