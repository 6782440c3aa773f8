package org.rankwarp.internal.hardware.routing;

import org.rankwarp.internal.kernel.time.Time;

/**
 * How a machine's transfers differ from ideal ones. The factors go by the size with its envelope.
 *
 * @param envelopeBytes added to every message
 * @param latencyFactors multiply the route's latency
 * @param bandwidthFactors multiply the rate at which bytes drain, but not the share of links that they take; positive
 */
public record TransferShape(long envelopeBytes, FactorTable latencyFactors, FactorTable bandwidthFactors) {
    public static final TransferShape IDEAL = new TransferShape(0, FactorTable.ONE, FactorTable.ONE);

    /** How many bytes the links are charged for a message. */
    public double drainBytes(long sizeBytes) {
        return ((double) sizeBytes + envelopeBytes) / bandwidthFactors.at(withEnvelope(sizeBytes));
    }

    public long latencyPs(long routeLatencyPs, long sizeBytes) {
        return Time.round(routeLatencyPs * latencyFactors.at(withEnvelope(sizeBytes)));
    }

    /** No message waits less on a route of that latency. */
    public long leastLatencyPs(long routeLatencyPs) {
        return Time.round(routeLatencyPs * latencyFactors.leastFrom(envelopeBytes));
    }

    private long withEnvelope(long sizeBytes) {
        return Math.min(sizeBytes, Long.MAX_VALUE - envelopeBytes) + envelopeBytes;
    }
}
