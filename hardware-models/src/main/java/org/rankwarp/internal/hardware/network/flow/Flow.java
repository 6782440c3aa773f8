package org.rankwarp.internal.hardware.network.flow;

import org.rankwarp.internal.kernel.time.Time;

/** A bundle in the exact network: its route, its level, and how far its transfers have drained. Objects are reused. */
final class Flow {
    private static final double[] NO_PIPES = {};

    final int bundle;

    /** Where its route begins in {@link Hops}: first the shared links, then the pipes. */
    int firstHop;

    int hopCount;
    int pipeCount;

    /** Per pipe: the level at which it holds the others. */
    double[] pipeTriggers = NO_PIPES;

    double share;
    double routeBound;

    /** The level that it cannot exceed even alone. */
    double bound;

    /** The rate of a transfer of share 1, in bytes per picosecond. */
    double level;

    /** How many transfers load its links. Those that have just arrived do so before they drain. */
    int weight;

    boolean weightChanged;
    boolean rateChanged;

    /** The root of its draining transfers in {@link FlowTransfers}. */
    int firstTransfer;

    double rateBytesPerPs;

    /** What a transfer that had been there all along would have drained by {@link #asOfPs}. */
    double progressBytes;

    long asOfPs;

    /** When its next transfer ends. */
    long endPs;

    /** Where it stands in {@link FlowEnds}, which is no later, or {@link Time#NEVER}. */
    long queuedPs = Time.NEVER;

    Flow(int bundle) {
        this.bundle = bundle;
    }

    int hopOfPipe(int pipe) {
        return firstHop + (hopCount - pipeCount + pipe) * Hops.WORDS;
    }

    double triggerAt(int hop) {
        return pipeTriggers[(hop - hopOfPipe(0)) / Hops.WORDS];
    }

    void advanceTo(long timePs) {
        progressBytes += rateBytesPerPs * (timePs - asOfPs);
        asOfPs = timePs;
    }
}
