package org.rankwarp.internal.hardware.network.sharing;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.kernel.time.Time;

/** A {@link Route} with its links numbered as in the {@link LinkTable}, and its rates per picosecond. A buffer. */
public final class NumberedRoute {
    /** Follows the last of the links. */
    public static final int END = 0;

    public int[] links = new int[32];
    public int[] weights = new int[32];
    public int hopCount;
    public long latencyPs;
    public double share;
    public double boundBytesPerPs;
    public int[] pipes = {};
    public double[] pipeTriggersBytesPerPs = {};
    public int pipeCount;

    void copy(Route route, LinkTable table) {
        hopCount = route.hopCount();
        latencyPs = route.latencyPs();
        share = route.share();
        boundBytesPerPs = route.boundBytesPerS() / Time.PS_PER_S;
        if (links.length <= hopCount) {
            links = new int[2 * hopCount];
            weights = new int[2 * hopCount];
        }
        for (int hop = 0; hop < hopCount; hop++) {
            links[hop] = table.numberOf(route.link(hop));
            weights[hop] = route.weight(hop);
        }
        links[hopCount] = END;
        pipeCount = route.pipeCount();
        if (pipes.length < pipeCount) {
            pipes = new int[2 * pipeCount];
            pipeTriggersBytesPerPs = new double[2 * pipeCount];
        }
        for (int pipe = 0; pipe < pipeCount; pipe++) {
            pipes[pipe] = table.numberOf(route.pipe(pipe));
            pipeTriggersBytesPerPs[pipe] = route.pipeTriggerBytesPerS(pipe) / Time.PS_PER_S;
        }
    }
}
