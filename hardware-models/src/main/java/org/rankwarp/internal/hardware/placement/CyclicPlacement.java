package org.rankwarp.internal.hardware.placement;

import org.rankwarp.internal.hardware.topology.Divisor;

/** Ranks are dealt to the hosts in turn. The first {@code fullerHosts} get one more than the rest. */
final class CyclicPlacement implements Placement {
    private final int ranks;
    private final Divisor hosts;
    private final int fullerHosts;
    private final Divisor fewerRanks;
    private final Divisor moreRanks;
    private final Allocation allocation;

    CyclicPlacement(int ranks, int hosts, Allocation allocation) {
        this.ranks = ranks;
        this.hosts = Divisor.of(hosts);
        this.fullerHosts = ranks % hosts;
        this.fewerRanks = Divisor.of(ranks / hosts);
        this.moreRanks = Divisor.of(Math.ceilDiv(ranks, hosts));
        this.allocation = allocation;
    }

    @Override
    public int rankCount() {
        return ranks;
    }

    @Override
    public int hostCount() {
        return hosts.value();
    }

    @Override
    public int mostRanksPerHost() {
        return moreRanks.value();
    }

    @Override
    public int hostOf(int rank) {
        return hosts.remainder(rank);
    }

    @Override
    public int slotOf(int rank) {
        return firstSlotOf(hosts.remainder(rank)) + hosts.quotient(rank);
    }

    @Override
    public int rankInSlot(int slot) {
        int host = slot < fullerHosts * moreRanks.value()
                ? moreRanks.quotient(slot)
                : fewerRanks.quotient(slot - fullerHosts);
        return (slot - firstSlotOf(host)) * hosts.value() + host;
    }

    @Override
    public int firstSlotOf(int host) {
        return host * fewerRanks.value() + Math.min(host, fullerHosts);
    }

    @Override
    public int nodeOf(int host) {
        return allocation.nodeOf(host);
    }

    @Override
    public int nicOf(int rank, int nics) {
        Divisor ranksHere = hosts.remainder(rank) < fullerHosts ? moreRanks : fewerRanks;
        return ranksHere.quotient(Math.multiplyExact(hosts.quotient(rank), nics));
    }
}
