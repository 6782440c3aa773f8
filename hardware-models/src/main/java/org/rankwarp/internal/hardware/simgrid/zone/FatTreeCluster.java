package org.rankwarp.internal.hardware.simgrid.zone;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.topology.Divisor;

/**
 * A generalised fat tree with routing by destination. A node of level l is numbered {@code plane + planes * subtree},
 * where the plane holds the choices of parents below it, and the subtree is its hosts' number without l digits.
 */
public final class FatTreeCluster extends ClusterZone {
    private static final String SWITCH_LIMITER = "limiter";
    private static final int MOST_TABLED_PLANES = 1 << 20;

    private final Level[] levels;
    private final int firstPosition;

    /**
     * What joins the nodes of one level to the switches above.
     *
     * @param hostsBelow under one node of the lower level
     * @param planes the product of the parents of all lower levels
     * @param ports of a lower node: its parents times the parallel cables
     * @param limiters of the switches above
     */
    private record Level(
            Divisor children,
            Divisor parents,
            Divisor parallel,
            Divisor hostsBelow,
            Divisor planes,
            Divisor ports,
            LinkGroup cables,
            @Nullable LinkGroup limiters) {}

    /** For each level from the bottom: a switch's children, a node's parents, and the cables between two. */
    public record Shape(int[] children, int[] parents, int[] parallel) {}

    /** The position of the first host counts the hosts of the fat trees declared before; SimGrid routes by it. */
    public FatTreeCluster(Place place, Parts parts, Shape shape, int firstPosition, Links links) {
        super(place, parts, links);
        this.firstPosition = firstPosition;
        this.levels = new Level[shape.children().length];
        int hostsBelow = 1;
        int planes = 1;
        for (int level = 0; level < levels.length; level++) {
            int children = shape.children()[level];
            int parents = shape.parents()[level];
            long nodes = (long) planes * (hostCount() / hostsBelow);
            double ports = (double) parents * shape.parallel()[level];
            // Refuses a tree that is too large, before any of the products below can overflow.
            LinkGroup cables = cables(
                    (long) Math.min(nodes * ports, Integer.MAX_VALUE),
                    level == 0 ? "endpoint" : "level " + level,
                    Integer.toString(level),
                    links);
            levels[level] = new Level(
                    Divisor.of(children),
                    Divisor.of(parents),
                    Divisor.of(shape.parallel()[level]),
                    Divisor.of(hostsBelow),
                    Divisor.of(planes),
                    Divisor.of((int) ports),
                    cables,
                    limiters(nodes / children * parents, SWITCH_LIMITER + " of level " + (level + 1), links));
            hostsBelow *= children;
            planes *= parents;
        }
    }

    @Override
    public String routing() {
        return "FAT_TREE";
    }

    @Override
    public String describe() {
        return "fat tree of " + levels.length + (levels.length == 1 ? " level" : " levels");
    }

    @Override
    public @Nullable PlainWays plainWays() {
        Divisor[] children = new Divisor[levels.length];
        int[] parents = new int[levels.length];
        LinkGroup[] cables = new LinkGroup[levels.length];
        boolean plain = hasOnlyPlainCables();
        for (int level = 0; level < levels.length; level++) {
            children[level] = levels[level].children();
            parents[level] = levels[level].parents().value();
            cables[level] = levels[level].cables();
            plain &= levels[level].parallel().value() == 1
                    && (long) levels[level].planes().value() * parents[level] <= MOST_TABLED_PLANES;
        }
        return plain ? PlainFatTree.of(children, parents, cables, firstPosition) : null;
    }

    @Override
    void walkCables(int from, int to, Trail trail) {
        int height = 0;
        int plane = 0;
        do {
            Level level = levels[height];
            int node = plane + level.planes().value() * level.hostsBelow().quotient(from);
            int port = level.ports().remainder(level.planes().quotient(firstPosition + to));
            if (height == 0) {
                addHostLimiter(from, trail);
            } else {
                trail.addIfPresent(levels[height - 1].limiters(), node);
            }
            addCable(level.cables(), node * level.ports().value() + port, true, trail);
            plane += level.planes().value() * level.parents().remainder(port);
            height++;
        } while (height < levels.length
                && levels[height].hostsBelow().quotient(from)
                        != levels[height].hostsBelow().quotient(to));
        walkDown(from, to, height, plane, trail);
        addHostLimiter(to, trail);
    }

    private void walkDown(int from, int to, int height, int topPlane, Trail trail) {
        int plane = topPlane;
        int previousPort = -1;
        for (int below = height - 1; below >= 0; below--) {
            Level level = levels[below];
            int children = level.children().value();
            int subtree = level.hostsBelow().quotient(to);
            int child = level.children().remainder(subtree);
            int cable = level.parallel().remainder(firstPosition + from);
            if (previousPort >= 0) {
                // SimGrid's search for a port goes on in the next switch from where it stopped in the last.
                int later = level.children().quotient(previousPort + children - child);
                cable = later < level.parallel().value() ? later : cable;
            }
            previousPort = cable * children + child;
            int planes = level.planes().value();
            int upperNode =
                    plane + planes * level.parents().value() * level.children().quotient(subtree);
            int port = level.planes().quotient(plane) + cable * level.parents().value();
            plane = level.planes().remainder(plane);
            addCable(level.cables(), (plane + planes * subtree) * level.ports().value() + port, false, trail);
            trail.addIfPresent(level.limiters(), upperNode);
        }
    }

    @Override
    double leastLatencyS() {
        for (int level = 0; level < levels.length; level++) {
            if (levels[level].children().value() > 1) {
                return 2 * (level + 1) * cable().latencyS();
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    @Override
    String fabricLinkName(LinkGroup group, int offset) {
        if (group.name().startsWith(SWITCH_LIMITER)) {
            return group.name() + ", switch " + offset;
        }
        int height = Integer.parseInt(group.name());
        Divisor ports = levels[height].ports();
        int node = ports.quotient(cableAt(offset));
        return "cable " + ports.remainder(cableAt(offset)) + " above "
                + (height == 0 ? memberName(node) : "switch " + node + " of level " + height) + directionAt(offset);
    }
}
