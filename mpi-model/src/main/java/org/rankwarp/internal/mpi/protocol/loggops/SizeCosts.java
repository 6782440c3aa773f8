package org.rankwarp.internal.mpi.protocol.loggops;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.LogGopsNetwork;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.protocol.Endpoints;

/** What LogGOPS charges for a message of one size over one distance. These repeat, so the last one's costs are kept. */
final class SizeCosts {
    private static final int INSIDE_NODE = 0;
    private static final int INSIDE_DOMAIN = 1;
    private static final int ACROSS_FABRIC = 2;

    private final LogGopsNetwork network;
    private final Placement placement;
    private final @Nullable Endpoints endpoints;
    private final int nodesPerDomain;
    private long sizeBytes = -1;
    private int distance;

    /** Zero if it depends on the route. */
    private long latencyPs;

    /** From the start of a send until the message leaves. */
    long departurePs;

    long senderCpuPs;
    long receiverCpuPs;
    long nicPs;

    SizeCosts(LogGopsNetwork network, Placement placement, @Nullable Endpoints endpoints) {
        this.network = network;
        this.placement = placement;
        this.endpoints = endpoints;
        nodesPerDomain = network.nodesPerDomain();
    }

    SizeCosts of(long size, int host, int peerHost) {
        int way = host == peerHost ? INSIDE_NODE : shareDomain(host, peerHost) ? INSIDE_DOMAIN : ACROSS_FABRIC;
        if (size != sizeBytes || way != distance) {
            compute(size, way);
        }
        return this;
    }

    /** Between two ranks on the hosts that were last given. */
    long latencyPs(int rank, int peer, int nic) {
        return latencyPs != 0 ? latencyPs : routeLatencyPs(Objects.requireNonNull(endpoints), rank, peer, nic);
    }

    private long routeLatencyPs(Endpoints nics, int rank, int peer, int nic) {
        return network.latencyPs(nics.of(rank, nic), nics.of(peer, nic));
    }

    private boolean shareDomain(int host, int peerHost) {
        return nodesPerDomain > 1
                && placement.nodeOf(host) / nodesPerDomain == placement.nodeOf(peerHost) / nodesPerDomain;
    }

    private void compute(long size, int way) {
        // If a cost overflows, the optimistic engine asks again, and must meet the same error.
        sizeBytes = -1;
        ByteCost wire = way == INSIDE_DOMAIN ? network.domainPerByte() : network.wirePerByte();
        // The first byte is part of the overhead and the gap, which makes an empty message cheaper by one.
        long cpuBytesPs = network.cpuPerByte().timePs(size - 1);
        long wireBytesPs = (way == INSIDE_NODE ? network.insidePerByte() : wire).timePs(size - 1);
        long receiverBytesPs = size == 0 && (cpuBytesPs == 0 || wireBytesPs == 0)
                ? Math.min(cpuBytesPs, wireBytesPs)
                : Math.max(cpuBytesPs, wireBytesPs);
        departurePs = network.sendOverhead().timePs(size);
        senderCpuPs = cost(departurePs, cpuBytesPs);
        receiverCpuPs = cost(network.receiveOverhead().timePs(size), receiverBytesPs);
        nicPs = cost(network.gapPs(size, way == INSIDE_NODE), wireBytesPs);
        latencyPs = way == INSIDE_NODE ? network.insideLatencyPs() : endpoints == null ? network.leastLatencyPs() : 0;
        sizeBytes = size;
        distance = way;
    }

    private static long cost(long fixedPs, long bytesPs) {
        return bytesPs < 0 ? Math.max(0, fixedPs + bytesPs) : Time.plus(fixedPs, bytesPs);
    }
}
