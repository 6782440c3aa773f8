package org.rankwarp.internal.hardware.machine;

import org.rankwarp.internal.hardware.topology.Topology;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.time.Time;

/** The bounds on a machine's values. Within them, link numbers fit an int and a route's latency a long. */
final class Limits {
    static final int MOST_ENDPOINTS = 1 << 28;
    static final int MOST_NICS = 1 << 10;
    static final int MOST_DIMENSIONS = 16;
    static final int MOST_LEVELS = 8;

    private static final int MOST_PARTS = 1 << 20;
    private static final int MOST_SWITCH_LINKS = 1 << 29;
    private static final long MOST_LATENCY_PS = Time.PS_PER_S / 100;
    private static final double MOST_BYTES_PER_S = 1e18;

    private Limits() {}

    /** A count of cores, switches, ports or the like. */
    static int part(Setting count) {
        return (int) count.count(1, MOST_PARTS);
    }

    static long latencyPs(Setting latency) {
        long latencyPs = latency.timePs();
        if (latencyPs > MOST_LATENCY_PS) {
            throw latency.error("expected a latency of at most 10ms, but found '" + latency.text() + "'");
        }
        return latencyPs;
    }

    static double bytesPerS(Setting bandwidth) {
        double bytesPerS = bandwidth.bytesPerS();
        if (!(bytesPerS >= 1 && bytesPerS <= MOST_BYTES_PER_S)) {
            throw bandwidth.error("expected a rate from 1B/s to 10^18 B/s, but found '" + bandwidth.text() + "'");
        }
        return bytesPerS;
    }

    static void requireEndpoints(double endpoints, Setting culprit) {
        if (endpoints > MOST_ENDPOINTS) {
            throw culprit.error("the machine is too large: it may have at most "
                    + Quantities.formatCount(MOST_ENDPOINTS) + " NICs or ports for them");
        }
    }

    static void requireSwitchLinks(Topology topology, Setting culprit) {
        if (topology.switchLinkCount() > MOST_SWITCH_LINKS) {
            throw culprit.error("the machine is too large: it may have at most "
                    + Quantities.formatCount(MOST_SWITCH_LINKS) + " links between switches, and this one ("
                    + topology.describe() + ") has more");
        }
    }
}
