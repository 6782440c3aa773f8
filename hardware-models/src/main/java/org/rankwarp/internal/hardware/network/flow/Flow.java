package org.rankwarp.internal.hardware.network.flow;

import org.rankwarp.internal.hardware.network.sharing.NumberedRoute;

/** A bundle in the exact network: its route, its level, and how far its transfers have drained. Objects are reused. */
final class Flow {
    final int bundle;

    /** Its links' offsets in {@link WaterLinks}: first the shared ones, then the pipes. */
    int[] links = {};

    /** On a shared link: what one transfer takes per unit of level. On a pipe: the level that holds the others. */
    double[] uses = {};

    /** Where it stands in each link's list of members. */
    int[] positions = {};

    int hopCount;
    int linkCount;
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

    Flow(int bundle) {
        this.bundle = bundle;
    }

    void reset(NumberedRoute route) {
        hopCount = route.hopCount;
        linkCount = hopCount + route.pipeCount;
        if (links.length < linkCount) {
            links = new int[linkCount + linkCount / 2];
            uses = new double[links.length];
            positions = new int[links.length];
        }
        share = route.share;
        routeBound = route.boundBytesPerPs / share;
        level = 0;
        weight = 1;
        rateBytesPerPs = 0;
        progressBytes = 0;
    }

    void advanceTo(long timePs) {
        progressBytes += rateBytesPerPs * (timePs - asOfPs);
        asOfPs = timePs;
    }
}
