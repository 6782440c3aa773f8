package org.rankwarp.internal.hardware.routing;

import org.rankwarp.internal.hardware.topology.Attachment;
import org.rankwarp.internal.hardware.topology.Divisor;
import org.rankwarp.internal.hardware.topology.Dragonfly;

/**
 * The wiring of a dragonfly, and the paths that its routers share. A group lists its global cables by the group they
 * lead to, and deals them to its switches in turn. Switches are numbered within their group.
 */
abstract class DragonflyRouter extends FabricRouter {
    /** The random choices of a pair of endpoints. */
    static final int DRAW_FIRST_GLOBAL = 0;

    static final int DRAW_SECOND_GLOBAL = 1;
    static final int DRAW_LOCAL = 2;

    final Dragonfly shape;
    final int groups;
    final Divisor switches;
    final int globalLanes;
    final long localLatencyPs;
    final long globalLatencyPs;
    private final Attachment attachment;
    private final Divisor endpointsPerGroup;

    DragonflyRouter(Dragonfly shape, Endpoints endpoints) {
        super(endpoints);
        this.shape = shape;
        this.groups = shape.groups();
        this.switches = Divisor.of(shape.switchesPerGroup());
        this.globalLanes = shape.linksPerGroupPair();
        this.localLatencyPs = shape.localLink().latencyPs();
        this.globalLatencyPs = shape.globalLink().latencyPs();
        this.attachment = shape.attachment();
        this.endpointsPerGroup = Divisor.of(shape.nodesPerGroup() * attachment.nics());
    }

    final int groupOf(int endpoint) {
        return Math.min(endpointsPerGroup.quotient(endpoint), groups - 1);
    }

    final int switchOf(int endpoint, int group) {
        return attachment.switchOf(endpoint - group * endpointsPerGroup.value());
    }

    /** Where {@code other} stands in the list of all but {@code own}. */
    static int amongOthers(int own, int other) {
        return other < own ? other : other - 1;
    }

    /** The inverse of {@link #amongOthers}. */
    static int otherAt(int own, int index) {
        return index < own ? index : index + 1;
    }

    /** The switch of {@code group} that holds one of its cables to {@code otherGroup}. */
    final int gateway(int group, int otherGroup, int lane) {
        return switches.remainder(amongOthers(group, otherGroup) * globalLanes + lane);
    }

    /** The latency between the endpoints' switches, directly or by a Valiant path where there is one. */
    final long pathLatencyPs(int source, int destination, boolean valiant) {
        int fromGroup = groupOf(source);
        int toGroup = groupOf(destination);
        int from = switchOf(source, fromGroup);
        int to = switchOf(destination, toGroup);
        if (fromGroup == toGroup) {
            return (valiant && switches.value() > 2 ? 2 : 1) * hopLatencyPs(from, to);
        }
        return globalPathLatencyPs(endpoints.pairBits(source, destination), fromGroup, from, toGroup, to, valiant);
    }

    final long globalPathLatencyPs(long pairBits, int fromGroup, int from, int toGroup, int to, boolean valiant) {
        int lane = Endpoints.pick(pairBits, DRAW_FIRST_GLOBAL, globalLanes);
        if (!valiant || groups < 3) {
            return hopLatencyPs(from, gateway(fromGroup, toGroup, lane))
                    + globalLatencyPs
                    + hopLatencyPs(gateway(toGroup, fromGroup, lane), to);
        }
        int via = Endpoints.pickOther(pairBits, groups, fromGroup, toGroup);
        int secondLane = Endpoints.pick(pairBits, DRAW_SECOND_GLOBAL, globalLanes);
        return hopLatencyPs(from, gateway(fromGroup, via, lane))
                + hopLatencyPs(gateway(via, fromGroup, lane), gateway(via, toGroup, secondLane))
                + hopLatencyPs(gateway(toGroup, via, secondLane), to)
                + 2 * globalLatencyPs;
    }

    private long hopLatencyPs(int from, int to) {
        return from == to ? 0 : localLatencyPs;
    }

    @Override
    final long leastFabricLatencyPs() {
        if (attachment.nodesShareSwitches()) {
            return 0;
        }
        if (attachment.nodesOn(switches.value()) == 1) {
            return globalLatencyPs;
        }
        return groups == 1 ? localLatencyPs : Math.min(localLatencyPs, globalLatencyPs);
    }

    /** Numbers the ordered pairs of different switches in all groups. */
    final int switchPair(int group, int from, int to) {
        return (group * switches.value() + from) * (switches.value() - 1) + amongOthers(from, to);
    }

    final int switchPairCount() {
        return groups * switches.value() * (switches.value() - 1);
    }

    /** Numbers the ordered pairs of different groups. */
    final int groupPair(int from, int to) {
        return from * (groups - 1) + amongOthers(from, to);
    }

    final String switchPairStart(int pair) {
        return machineSwitchName(pair / (switches.value() - 1));
    }

    final String switchPairEnd(int pair) {
        int start = pair / (switches.value() - 1);
        return switchName(switches.quotient(start), otherAt(switches.remainder(start), pair % (switches.value() - 1)));
    }

    /** For a switch that is numbered through the whole machine. */
    final String machineSwitchName(int number) {
        return switchName(switches.quotient(number), switches.remainder(number));
    }

    @Override
    final String switchName(int endpoint) {
        int group = groupOf(endpoint);
        return switchName(group, switchOf(endpoint, group));
    }

    static String switchName(int group, int index) {
        return "switch " + index + " of group " + group;
    }
}
