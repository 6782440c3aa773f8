package org.rankwarp.internal.hardware.simgrid.zone;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.topology.Divisor;

/** Without parallel cables, a way through a {@link FatTreeCluster} comes down by the ports by which it went up. */
record PlainFatTree(Divisor[] children, Divisor[] parents, LinkGroup[] cables, int firstPosition) implements PlainWays {
    @Override
    public int mostHops() {
        return 2 * cables.length;
    }

    @Override
    public int hopCount(int from, int to) {
        int height = 0;
        for (int a = from, b = to; a != b; height++) {
            a = children[height].quotient(a);
            b = children[height].quotient(b);
        }
        return 2 * height;
    }

    @Override
    public int load(int from, int to, int weight, Route route) {
        int hopCount = hopCount(from, to);
        int up = route.extend(hopCount);
        int down = up + hopCount - 1;
        int fromSubtree = from;
        int toSubtree = to;
        int choices = firstPosition + to;
        int plane = 0;
        int planes = 1;
        for (int level = 0; fromSubtree != toSubtree; level++) {
            int ports = parents[level].value();
            int laterChoices = parents[level].quotient(choices);
            int port = choices - laterChoices * ports;
            int link = cables[level].first() + 2 * (plane * ports + port);
            plane += planes * port;
            planes *= ports;
            route.set(up++, link + 2 * planes * fromSubtree, weight);
            route.set(down--, link + 2 * planes * toSubtree + 1, weight);
            choices = laterChoices;
            fromSubtree = children[level].quotient(fromSubtree);
            toSubtree = children[level].quotient(toSubtree);
        }
        return hopCount;
    }

    @Override
    public void addSample(Trail trail) {
        trail.add(cables[0], 0);
    }
}
