package org.rankwarp.internal.kernels.sharing;

import java.util.Arrays;

/** The flow steps in plain Java: the reference that other back ends are held to. */
public final class ScalarFlowLane implements FlowLane {
    private int[] flows = new int[16];
    private int[] takenFrom = new int[16];
    private int count;

    @Override
    public void clear() {
        count = 0;
    }

    @Override
    public void add(SharingProblem problem, int flow) {
        if (count == flows.length) {
            flows = Arrays.copyOf(flows, 2 * count);
            takenFrom = new int[2 * count];
        }
        flows[count++] = flow;
    }

    @Override
    public void takeOffers(SharingProblem problem, int[] offers, int slack) {
        for (int i = 0; i < count; i++) {
            int route = problem.routeOf(flows[i]);
            int hopCount = problem.hopCount(flows[i]);
            int least = problem.boundOffer(flows[i]);
            int leastLink = 0;
            for (int hop = 0; hop < hopCount; hop++) {
                int link = problem.link(route, hop);
                int offer = offers[link] & ~Offers.BLOCKED;
                if (offer < least) {
                    least = offer;
                    leastLink = link;
                }
            }
            takenFrom[i] = leastLink;
            for (int hop = 0; hop < hopCount; hop++) {
                int link = problem.link(route, hop);
                int offer = offers[link];
                if ((offer & Offers.BLOCKED) == 0 && offer > least + slack) {
                    offers[link] = offer | Offers.BLOCKED;
                }
            }
        }
    }

    @Override
    public int fixFlows(int[] offers, LinkLedger ledger) {
        int remaining = 0;
        for (int i = 0; i < count; i++) {
            if ((offers[takenFrom[i]] & Offers.BLOCKED) == 0) {
                ledger.fix(flows[i]);
            } else {
                flows[remaining++] = flows[i];
            }
        }
        count = remaining;
        return remaining;
    }
}
