package org.rankwarp.internal.hardware.simgrid;

import org.rankwarp.internal.hardware.node.PostingRules;

/** How SimGrid's MPI starts and completes messages, and what it charges the hosts for them. */
public record SmpiRules(Hosts hosts, long detachedBelowBytes, long earlyStartBelowBytes) implements PostingRules {
    @Override
    public long sendOverheadPs(int node, long sizeBytes, boolean blocking) {
        if (!blocking) {
            return hosts.overheads(node).immediateSend().timePs(sizeBytes);
        }
        return sizeBytes < detachedBelowBytes ? hosts.overheads(node).send().timePs(sizeBytes) : 0;
    }

    @Override
    public long receiveOverheadPs(int node, long sizeBytes) {
        return sizeBytes < detachedBelowBytes ? hosts.overheads(node).receive().timePs(sizeBytes) : 0;
    }
}
