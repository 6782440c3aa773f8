package org.rankwarp.internal.hardware.network.sharing;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.time.Time;

/** A {@link Route} with its links numbered as in the {@link LinkTable}, and its rates per picosecond. A buffer. */
public final class NumberedRoute {
    /** Follows the last of the links. */
    public static final int END = 0;

    public int[] links = {};
    public int[] weights = {};
    public int hopCount;
    public long latencyPs;
    public double share;
    public double boundBytesPerPs;
    public int[] pipes = {};
    public double[] pipeTriggersBytesPerPs = {};
    public int pipeCount;

    private final Route route = new Route();

    void find(Router router, int source, int destination, int choice, LinkTable table) {
        router.route(source, destination, choice, route);
        hopCount = route.hopCount();
        latencyPs = route.latencyPs();
        share = route.share();
        boundBytesPerPs = route.boundBytesPerS() / Time.PS_PER_S;
        if (links.length != route.links().length) {
            links = route.links();
            weights = route.weights();
        }
        table.renumber(links, hopCount);
        pipeCount = route.pipeCount();
        if (pipeCount > 0) {
            numberPipes(table);
        }
    }

    private void numberPipes(LinkTable table) {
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
