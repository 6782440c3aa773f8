package org.rankwarp.internal.hardware.simgrid.zone;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.topology.Divisor;

/** The ways through a {@link TorusCluster}. */
record PlainTorus(Divisor[] sizes, LinkGroup cables) implements PlainWays {
    @Override
    public int mostHops() {
        int hops = 0;
        for (Divisor size : sizes) {
            hops += size.value() / 2;
        }
        return hops;
    }

    @Override
    public int hopCount(int from, int to) {
        int hops = 0;
        for (int a = from, b = to, dimension = 0; a != b; dimension++) {
            Divisor size = sizes[dimension];
            int apart = Math.abs(size.remainder(a) - size.remainder(b));
            hops += Math.min(apart, size.value() - apart);
            a = size.quotient(a);
            b = size.quotient(b);
        }
        return hops;
    }

    @Override
    public int load(int from, int to, int reverseWeight, Route route) {
        int hopCount = loadWay(from, to, Route.FULL_WEIGHT, route);
        if (reverseWeight != 0) {
            loadWay(/* from= */ to, /* to= */ from, reverseWeight, route);
        }
        return hopCount;
    }

    private int loadWay(int from, int to, int weight, Route route) {
        int before = route.hopCount();
        int host = from;
        int stride = 1;
        for (int a = from, b = to, dimension = 0; a != b; dimension++) {
            Divisor size = sizes[dimension];
            int at = size.remainder(a);
            int goal = size.remainder(b);
            boolean up = TorusCluster.goesUp(at, goal, size.value());
            while (at != goal) {
                int step = TorusCluster.step(at, up, size.value());
                int next = host + step * stride;
                route.load(cables.first() + 2 * ((up ? host : next) * sizes.length + dimension) + (up ? 0 : 1), weight);
                at += step;
                host = next;
            }
            a = size.quotient(a);
            b = size.quotient(b);
            stride *= size.value();
        }
        return route.hopCount() - before;
    }

    @Override
    public void addSample(Trail trail) {
        trail.add(cables, 0);
    }
}
