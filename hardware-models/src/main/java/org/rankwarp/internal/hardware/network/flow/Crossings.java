package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import org.rankwarp.internal.hardware.network.sharing.NumberedRoute;

/**
 * Which flows cross which links, walkable from either side. A <em>crossing</em> is one flow on one link. A flow's
 * crossings are consecutive: first those of shared links, then those of pipes.
 */
final class Crossings {
    private static final int[] NO_MEMBERS = {};

    /** Per crossing. */
    int[] link = new int[64];

    int[] flow = new int[64];

    /** Per crossing of a shared link: what it takes per unit of level. Of a pipe: the level that holds the others. */
    double[] use = new double[64];

    int[] hopWeight = new int[64];

    /** Per flow: its first crossing, the first of a pipe, one past its last, and one past the room that it has. */
    int[] spans = new int[64];

    /** Per link: its crossings, in no order. */
    int[][] members = {};

    int[] memberCounts = {};

    private int[] positions = new int[64];
    private int limit;

    int first(int ofFlow) {
        return spans[4 * ofFlow];
    }

    int firstPipe(int ofFlow) {
        return spans[4 * ofFlow + 1];
    }

    int limit(int ofFlow) {
        return spans[4 * ofFlow + 2];
    }

    void growLinks(int capacity) {
        int known = members.length;
        members = Arrays.copyOf(members, capacity);
        Arrays.fill(members, known, capacity, NO_MEMBERS);
        memberCounts = Arrays.copyOf(memberCounts, capacity);
    }

    void add(int newFlow, NumberedRoute route) {
        int at = reserve(newFlow, route.hopCount + route.pipeCount);
        for (int hop = 0; hop < route.hopCount; hop++) {
            hopWeight[at] = route.weights[hop];
            enter(at++, newFlow, route.links[hop], 0);
        }
        spans[4 * newFlow + 1] = at;
        for (int pipe = 0; pipe < route.pipeCount; pipe++) {
            enter(at++, newFlow, route.pipes[pipe], route.pipeTriggersBytesPerPs[pipe] / route.share);
        }
        spans[4 * newFlow + 2] = at;
    }

    /** Takes a crossing off its link, and returns how many the link still has. */
    int leave(int crossing) {
        int[] list = members[link[crossing]];
        int remaining = --memberCounts[link[crossing]];
        list[positions[crossing]] = list[remaining];
        positions[list[remaining]] = positions[crossing];
        return remaining;
    }

    private void enter(int crossing, int ofFlow, int onLink, double initialUse) {
        link[crossing] = onLink;
        flow[crossing] = ofFlow;
        use[crossing] = initialUse;
        int position = memberCounts[onLink]++;
        if (position == members[onLink].length) {
            members[onLink] = Arrays.copyOf(members[onLink], 2 * position + 4);
        }
        members[onLink][position] = crossing;
        positions[crossing] = position;
    }

    /** Flows' numbers are reused, and each keeps the room of the longest route that it has had. */
    private int reserve(int ofFlow, int count) {
        if (4 * ofFlow >= spans.length) {
            spans = Arrays.copyOf(spans, 8 * ofFlow);
        }
        if (spans[4 * ofFlow + 3] - first(ofFlow) < count) {
            spans[4 * ofFlow] = limit;
            limit = Math.addExact(limit, count);
            spans[4 * ofFlow + 3] = limit;
        }
        if (limit > link.length) {
            int length = limit + limit / 2;
            link = Arrays.copyOf(link, length);
            flow = Arrays.copyOf(flow, length);
            use = Arrays.copyOf(use, length);
            hopWeight = Arrays.copyOf(hopWeight, length);
            positions = Arrays.copyOf(positions, length);
        }
        return first(ofFlow);
    }
}
