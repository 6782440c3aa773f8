package org.rankwarp.internal.hardware.routing;

import java.util.StringJoiner;
import org.rankwarp.internal.hardware.topology.Divisor;
import org.rankwarp.internal.hardware.topology.Torus;

/**
 * Dimension-order routes on a torus or mesh. Half-way round a ring, the parity of the destination's coordinate picks
 * the direction. The adaptive choices are, in order: up to three rotations of the order of dimensions, the other way
 * round if there is such a tie, and a Valiant route. The links that leave a router are numbered together.
 */
final class TorusRouter extends FabricRouter {
    private static final int MOST_ORDERS = 3;

    /** A dimension. Its first port leads up; its last leads down, and is the same one if the size is 2. */
    private record Axis(Divisor stride, Divisor size, boolean ring, int upPort, int downPort) {
        int coordinate(int node) {
            return size.remainder(stride.quotient(node));
        }

        int hops(int from, int to) {
            int straight = Math.abs(to - from);
            return ring ? Math.min(straight, size.value() - straight) : straight;
        }

        boolean ties(int from, int to) {
            return ring && 2 * Math.abs(to - from) == size.value();
        }
    }

    private final Routing routing;
    private final Divisor nics;
    private final Axis[] axes;
    private final int routers;
    private final int ports;
    private final long hopLatencyPs;
    private final double hopBandwidthBytesPerS;

    TorusRouter(Torus torus, Endpoints endpoints, Routing routing) {
        super(endpoints);
        this.routing = routing;
        this.nics = Divisor.of(endpoints.nics());
        this.axes = new Axis[torus.dimensions().size()];
        int nextPort = 0;
        for (int index = 0; index < axes.length; index++) {
            Torus.Dimension dimension = torus.dimensions().get(index);
            boolean ring = dimension.wraps() && dimension.size() > 2;
            axes[index] = new Axis(
                    Divisor.of(torus.stride(index)),
                    Divisor.of(dimension.size()),
                    ring,
                    nextPort,
                    nextPort + dimension.ports() - 1);
            nextPort += dimension.ports();
        }
        this.ports = nextPort;
        this.routers = (int) torus.nodeCapacity();
        this.hopLatencyPs = torus.routerLink().latencyPs();
        this.hopBandwidthBytesPerS = torus.routerLink().bandwidthBytesPerS();
    }

    @Override
    public int choiceCount(int source, int destination) {
        if (routing != Routing.ADAPTIVE) {
            return 1;
        }
        int from = nics.quotient(source);
        int to = nics.quotient(destination);
        int orders = Math.clamp(Integer.bitCount(differingAxes(from, to)), 1, MOST_ORDERS);
        return orders + (hasTie(from, to) ? 1 : 0) + (routers > 2 ? 1 : 0);
    }

    @Override
    void crossFabric(int source, int destination, int choice, Route route) {
        int from = nics.quotient(source);
        int to = nics.quotient(destination);
        if (choice == 0 && routing != Routing.VALIANT) {
            walk(from, to, 0, false, route);
            return;
        }
        if (choice > 0) {
            int differing = differingAxes(from, to);
            int count = Integer.bitCount(differing);
            int orders = Math.min(count, MOST_ORDERS);
            if (choice < orders) {
                walk(from, to, nthAxis(differing, choice * count / orders), false, route);
                return;
            }
            if (choice == orders && hasTie(from, to)) {
                walk(from, to, 0, true, route);
                return;
            }
        }
        int via = intermediate(source, destination);
        walk(from, via, 0, false, route);
        walk(via, to, 0, false, route);
    }

    /** A random router other than those of the two endpoints, or the source's if there is no other. */
    private int intermediate(int source, int destination) {
        int from = nics.quotient(source);
        int to = nics.quotient(destination);
        return routers > 2 ? Endpoints.pickOther(endpoints.pairBits(source, destination), routers, from, to) : from;
    }

    private void walk(int from, int to, int firstAxis, boolean otherWayAtTies, Route route) {
        int at = from;
        for (int index = firstAxis; at != to; index = index + 1 == axes.length ? 0 : index + 1) {
            Axis axis = axes[index];
            int coordinate = axis.coordinate(at);
            int target = axis.coordinate(to);
            int hops = axis.hops(coordinate, target);
            boolean up = axis.ties(coordinate, target)
                    ? ((target & 1) == 0) != otherWayAtTies
                    : (target > coordinate) == (hops == Math.abs(target - coordinate));
            int firstLink = firstFabricLink + (up ? axis.upPort() : axis.downPort());
            int stride = axis.stride().value();
            int lineStart = at - coordinate * stride;
            for (int hop = 0; hop < hops; hop++) {
                route.cross(firstLink + (lineStart + coordinate * stride) * ports, hopLatencyPs);
                coordinate = step(coordinate, up, axis.size().value());
            }
            at = lineStart + target * stride;
        }
    }

    private static int step(int coordinate, boolean up, int size) {
        if (up) {
            return coordinate + 1 == size ? 0 : coordinate + 1;
        }
        return (coordinate == 0 ? size : coordinate) - 1;
    }

    /** A bit for each axis along which the two nodes differ. */
    private int differingAxes(int from, int to) {
        int differing = 0;
        for (int index = 0; index < axes.length; index++) {
            differing |= axes[index].coordinate(from) == axes[index].coordinate(to) ? 0 : 1 << index;
        }
        return differing;
    }

    private static int nthAxis(int axisBits, int skipped) {
        int rest = axisBits;
        for (int count = 0; count < skipped; count++) {
            rest &= rest - 1;
        }
        return Integer.numberOfTrailingZeros(rest);
    }

    private boolean hasTie(int from, int to) {
        for (Axis axis : axes) {
            if (axis.ring() && axis.ties(axis.coordinate(from), axis.coordinate(to))) {
                return true;
            }
        }
        return false;
    }

    @Override
    long fabricLatencyPs(int source, int destination) {
        int from = nics.quotient(source);
        int to = nics.quotient(destination);
        if (routing != Routing.VALIANT) {
            return hops(from, to) * hopLatencyPs;
        }
        int via = intermediate(source, destination);
        return (hops(from, via) + hops(via, to)) * hopLatencyPs;
    }

    private int hops(int from, int to) {
        int hops = 0;
        for (Axis axis : axes) {
            hops += axis.hops(axis.coordinate(from), axis.coordinate(to));
        }
        return hops;
    }

    @Override
    long leastFabricLatencyPs() {
        return routing == Routing.VALIANT && routers > 2 ? 2 * hopLatencyPs : hopLatencyPs;
    }

    @Override
    public int linkCount() {
        return firstFabricLink + routers * ports;
    }

    @Override
    double fabricBandwidthBytesPerS(int link) {
        return hopBandwidthBytesPerS;
    }

    @Override
    double largestFabricBandwidthBytesPerS() {
        return ports == 0 ? 0 : hopBandwidthBytesPerS;
    }

    @Override
    String fabricLinkTier(int link) {
        return "router";
    }

    @Override
    String fabricLinkName(int link) {
        int node = (link - firstFabricLink) / ports;
        int port = (link - firstFabricLink) % ports;
        int index = 0;
        while (port > axes[index].downPort()) {
            index++;
        }
        Axis axis = axes[index];
        int coordinate = axis.coordinate(node);
        int next = step(coordinate, port == axis.upPort(), axis.size().value());
        if (!axis.ring() && Math.abs(next - coordinate) > 1) {
            return "unused port " + port + " of " + routerName(node);
        }
        int neighbour = node + (next - coordinate) * axis.stride().value();
        return cableName("router", 0, 1, routerName(node), routerName(neighbour));
    }

    @Override
    String switchName(int endpoint) {
        return routerName(nics.quotient(endpoint));
    }

    private String routerName(int node) {
        StringJoiner name = new StringJoiner(",", "router (", ")");
        for (Axis axis : axes) {
            name.add(Integer.toString(axis.coordinate(node)));
        }
        return name.toString();
    }
}
