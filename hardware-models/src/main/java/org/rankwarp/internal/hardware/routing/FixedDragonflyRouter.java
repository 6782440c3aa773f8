package org.rankwarp.internal.hardware.routing;

import org.rankwarp.internal.hardware.topology.Dragonfly;

/** Minimal or Valiant routes over a dragonfly's cables. Local links are numbered first, then global ones. */
final class FixedDragonflyRouter extends DragonflyRouter {
    private final boolean valiant;
    private final int localLanes;
    private final int firstGlobalLink;

    FixedDragonflyRouter(Dragonfly shape, Endpoints endpoints, boolean valiant) {
        super(shape, endpoints);
        this.valiant = valiant;
        this.localLanes = shape.linksPerSwitchPair();
        this.firstGlobalLink = firstFabricLink + switchPairCount() * localLanes;
    }

    @Override
    void crossFabric(int source, int destination, int choice, Route route) {
        int group = groupOf(source);
        int toGroup = groupOf(destination);
        int at = switchOf(source, group);
        int to = switchOf(destination, toGroup);
        long pairBits = endpoints.pairBits(source, destination);
        int localLane = localLanes == 1 ? 0 : Endpoints.pick(pairBits, DRAW_LOCAL, localLanes);
        if (group != toGroup) {
            int lane = Endpoints.pick(pairBits, DRAW_FIRST_GLOBAL, globalLanes);
            if (valiant && groups > 2) {
                int via = Endpoints.pickOther(pairBits, groups, group, toGroup);
                at = crossToGroup(group, at, via, localLane, lane, route);
                group = via;
                lane = Endpoints.pick(pairBits, DRAW_SECOND_GLOBAL, globalLanes);
            }
            at = crossToGroup(group, at, toGroup, localLane, lane, route);
        } else if (valiant && at != to && switches.value() > 2) {
            int via = Endpoints.pickOther(pairBits, switches.value(), at, to);
            crossLocal(group, at, via, localLane, route);
            at = via;
        }
        crossLocal(toGroup, at, to, localLane, route);
    }

    /** Returns the switch at which the route arrives in {@code toGroup}. */
    private int crossToGroup(int group, int from, int toGroup, int localLane, int lane, Route route) {
        crossLocal(group, from, gateway(group, toGroup, lane), localLane, route);
        route.cross(firstGlobalLink + groupPair(group, toGroup) * globalLanes + lane, globalLatencyPs);
        return gateway(toGroup, group, lane);
    }

    private void crossLocal(int group, int from, int to, int lane, Route route) {
        if (from != to) {
            route.cross(firstFabricLink + switchPair(group, from, to) * localLanes + lane, localLatencyPs);
        }
    }

    @Override
    long fabricLatencyPs(int source, int destination) {
        return pathLatencyPs(source, destination, valiant);
    }

    @Override
    public int linkCount() {
        return firstGlobalLink + groups * (groups - 1) * globalLanes;
    }

    @Override
    double fabricBandwidthBytesPerS(int link) {
        return (link < firstGlobalLink ? shape.localLink() : shape.globalLink()).bandwidthBytesPerS();
    }

    @Override
    double largestFabricBandwidthBytesPerS() {
        return Math.max(
                switches.value() > 1 ? shape.localLink().bandwidthBytesPerS() : 0,
                groups > 1 ? shape.globalLink().bandwidthBytesPerS() : 0);
    }

    @Override
    String fabricLinkTier(int link) {
        return link < firstGlobalLink ? "local" : "global";
    }

    @Override
    String fabricLinkName(int link) {
        if (link < firstGlobalLink) {
            int pair = (link - firstFabricLink) / localLanes;
            int lane = (link - firstFabricLink) % localLanes;
            return cableName("local", lane, localLanes, switchPairStart(pair), switchPairEnd(pair));
        }
        int pair = (link - firstGlobalLink) / globalLanes;
        int lane = (link - firstGlobalLink) % globalLanes;
        int from = pair / (groups - 1);
        int to = otherAt(from, pair % (groups - 1));
        return cableName(
                "global",
                lane,
                globalLanes,
                switchName(from, gateway(from, to, lane)),
                switchName(to, gateway(to, from, lane)));
    }
}
