package org.rankwarp.internal.hardware.simgrid.zone;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.topology.Divisor;

/**
 * Without parallel cables, a way through a {@link FatTreeCluster} comes down by the ports by which it went up. All but
 * the position are by level.
 *
 * @param planes of the switches above, which is also how many cables go up from one subtree
 * @param offsets by the plane that the destination selects: its upward link among those of a subtree
 */
record PlainFatTree(Divisor[] children, Divisor[] planes, int[][] offsets, LinkGroup[] cables, int firstPosition)
        implements PlainWays {
    static PlainFatTree of(Divisor[] children, int[] parents, LinkGroup[] cables, int firstPosition) {
        Divisor[] planes = new Divisor[parents.length];
        int[][] offsets = new int[parents.length][];
        int below = 1;
        for (int level = 0; level < parents.length; level++) {
            offsets[level] = new int[below * parents[level]];
            for (int plane = 0; plane < offsets[level].length; plane++) {
                offsets[level][plane] = 2 * (plane % below * parents[level] + plane / below);
            }
            below *= parents[level];
            planes[level] = Divisor.of(below);
        }
        return new PlainFatTree(children, planes, offsets, cables, firstPosition);
    }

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
    public int load(int from, int to, int reverseWeight, Route route) {
        int hopCount = hopCount(from, to);
        int first = route.extend(reverseWeight == 0 ? hopCount : 2 * hopCount);
        int fromSubtree = from;
        int toSubtree = to;
        for (int level = 0; fromSubtree != toSubtree; level++) {
            int up = first + level;
            int down = first + hopCount - 1 - level;
            int fromLinks = cables[level].first() + 2 * planes[level].value() * fromSubtree;
            int toLinks = cables[level].first() + 2 * planes[level].value() * toSubtree;
            int forth = offsets[level][planes[level].remainder(firstPosition + to)];
            route.set(up, fromLinks + forth, Route.FULL_WEIGHT);
            route.set(down, toLinks + forth + 1, Route.FULL_WEIGHT);
            if (reverseWeight != 0) {
                int back = offsets[level][planes[level].remainder(firstPosition + from)];
                route.set(up + hopCount, toLinks + back, reverseWeight);
                route.set(down + hopCount, fromLinks + back + 1, reverseWeight);
            }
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
