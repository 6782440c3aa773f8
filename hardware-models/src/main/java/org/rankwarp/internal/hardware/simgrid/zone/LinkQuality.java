package org.rankwarp.internal.hardware.simgrid.zone;

/** What a link offers. Latencies stay doubles of seconds, since SimGrid's rounding of their sums can decide a rate. */
public record LinkQuality(double bandwidthBytesPerS, double latencyS, Sharing sharing) {
    /** What a link's bandwidth limits. */
    public enum Sharing {
        /** The sum of its transfers. */
        SHARED,
        /** Each transfer alone. */
        FATPIPE,
        /** A FATPIPE that is the whole route of all its transfers. */
        LOOPBACK
    }

    public static LinkQuality shared(double bandwidthBytesPerS, double latencyS) {
        return new LinkQuality(bandwidthBytesPerS, latencyS, Sharing.SHARED);
    }

    LinkQuality times(int cables) {
        return new LinkQuality(bandwidthBytesPerS * cables, latencyS, sharing);
    }
}
