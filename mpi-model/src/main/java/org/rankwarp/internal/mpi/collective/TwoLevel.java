package org.rankwarp.internal.mpi.collective;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.rankwarp.internal.hardware.placement.Placement;

/**
 * A node-aware collective: a stage inside each host, one among the hosts' leaders, and another inside each host. A
 * host's leader is its lowest member, or the root. Hosts of one size share their stages.
 */
final class TwoLevel extends Stage {
    private final Placement placement;
    private final int rootHost;
    private final Group slots;
    private final Group leaders;
    private final Stage across;
    private final HostKind rootKind;

    /** The sizes of the other hosts in ascending order, and the stages for each. */
    private final int[] sizes;

    private final HostKind[] kinds;

    TwoLevel(TwoLevelStages stages, Placement placement, int root) {
        super(placement.rankCount());
        this.placement = placement;
        this.rootHost = placement.hostOf(root);
        this.slots = new Slots(placement);
        this.leaders = new Leaders(placement, rootHost, root);
        this.across = stages.across(placement, rootHost);
        int rootHostSize = hostSize(placement, rootHost);
        int leader = placement.slotOf(root) - placement.firstSlotOf(rootHost);
        this.rootKind =
                new HostKind(stages.before(rootHostSize, leader), stages.after(rootHostSize, leader, true), leader, 1);
        Map<Integer, Integer> hostCounts = countOtherHostsBySize(placement, rootHost);
        this.sizes = new int[hostCounts.size()];
        this.kinds = new HostKind[sizes.length];
        int kind = 0;
        for (Map.Entry<Integer, Integer> entry : hostCounts.entrySet()) {
            int size = entry.getKey();
            sizes[kind] = size;
            kinds[kind++] = new HostKind(stages.before(size, 0), stages.after(size, 0, false), 0, entry.getValue());
        }
    }

    @Override
    public int stepCount(int member) {
        int host = placement.hostOf(member);
        HostKind kind = kindOf(host);
        int local = placement.slotOf(member) - placement.firstSlotOf(host);
        return kind.before.stepCount(local)
                + (local == kind.leader ? across.stepCount(host) : 0)
                + kind.after.stepCount(local);
    }

    /** The placement's ranks are the communicator's members, so this is never a part of another schedule. */
    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        int host = placement.hostOf(member);
        HostKind kind = kindOf(host);
        int firstSlot = placement.firstSlotOf(host);
        int local = placement.slotOf(member) - firstSlot;
        int rest = index - kind.before.stepCount(local);
        if (rest < 0) {
            kind.before.describe(local, index, slots, firstSlot, step);
            return;
        }
        int acrossSteps = local == kind.leader ? across.stepCount(host) : 0;
        if (rest < acrossSteps) {
            across.describe(host, rest, leaders, 0, step);
        } else {
            kind.after.describe(local, rest - acrossSteps, slots, firstSlot, step);
        }
    }

    @Override
    long stepBound() {
        long steps = rootKind.stepBound();
        for (HostKind kind : kinds) {
            steps = Math.max(steps, kind.stepBound());
        }
        return steps + across.stepBound();
    }

    @Override
    public long messageCount() {
        long messages = Math.addExact(across.messageCount(), rootKind.messageCount());
        for (HostKind kind : kinds) {
            messages = Math.addExact(messages, kind.messageCount());
        }
        return messages;
    }

    @Override
    long largestBytes() {
        long largestBytes = Math.max(across.largestMessageBytes(), rootKind.largestBytes());
        for (HostKind kind : kinds) {
            largestBytes = Math.max(largestBytes, kind.largestBytes());
        }
        return largestBytes;
    }

    private HostKind kindOf(int host) {
        if (host == rootHost) {
            return rootKind;
        }
        return kinds[kinds.length == 1 ? 0 : Arrays.binarySearch(sizes, hostSize(placement, host))];
    }

    private static int hostSize(Placement placement, int host) {
        return placement.firstSlotOf(host + 1) - placement.firstSlotOf(host);
    }

    private static Map<Integer, Integer> countOtherHostsBySize(Placement placement, int rootHost) {
        Map<Integer, Integer> hostCounts = new TreeMap<>();
        int hostCount = placement.hostCount();
        boolean allFull = (long) hostCount * placement.mostRanksPerHost() == placement.rankCount();
        int host = 0;
        while (host < hostCount) {
            int size = hostSize(placement, host);
            int limit = allFull ? hostCount : host + 1;
            while (limit < hostCount && hostSize(placement, limit) == size) {
                limit++;
            }
            int others = limit - host - (host <= rootHost && rootHost < limit ? 1 : 0);
            if (others > 0) {
                hostCounts.put(size, hostCounts.getOrDefault(size, 0) + others);
            }
            host = limit;
        }
        return hostCounts;
    }

    /** The stages of some hosts that are alike. */
    private record HostKind(Stage before, Stage after, int leader, int hostCount) {
        long stepBound() {
            return before.stepBound() + after.stepBound();
        }

        long messageCount() {
            return Math.multiplyExact(Math.addExact(before.messageCount(), after.messageCount()), hostCount);
        }

        long largestBytes() {
            return Math.max(before.largestMessageBytes(), after.largestMessageBytes());
        }
    }

    /** The members on one host, whose first slot is the base. */
    private record Slots(Placement placement) implements Group {
        @Override
        public int member(int base, int index) {
            return placement.rankInSlot(base + index);
        }
    }

    private record Leaders(Placement placement, int rootHost, int root) implements Group {
        @Override
        public int member(int base, int index) {
            return index == rootHost ? root : placement.rankInSlot(placement.firstSlotOf(index));
        }
    }
}
