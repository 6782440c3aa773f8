package org.rankwarp.internal.hardware.placement;

import org.rankwarp.internal.hardware.topology.Divisor;

/** Consecutive ranks fill one host after another. Only the last may hold fewer. */
final class BlockPlacement implements Placement {
    private final int ranks;
    private final int hosts;
    private final Divisor ranksPerHost;
    private final Divisor ranksOnLastHost;
    private final Allocation allocation;

    BlockPlacement(int ranks, int ranksPerHost, Allocation allocation) {
        this.ranks = ranks;
        this.hosts = Math.ceilDiv(ranks, ranksPerHost);
        this.ranksPerHost = Divisor.of(ranksPerHost);
        this.ranksOnLastHost = Divisor.of(ranks - (hosts - 1) * ranksPerHost);
        this.allocation = allocation;
    }

    @Override
    public int rankCount() {
        return ranks;
    }

    @Override
    public int hostCount() {
        return hosts;
    }

    @Override
    public int mostRanksPerHost() {
        return ranksPerHost.value();
    }

    @Override
    public int hostOf(int rank) {
        return ranksPerHost.quotient(rank);
    }

    @Override
    public int slotOf(int rank) {
        return rank;
    }

    @Override
    public int rankInSlot(int slot) {
        return slot;
    }

    @Override
    public int firstSlotOf(int host) {
        return host == hosts ? ranks : host * ranksPerHost.value();
    }

    @Override
    public int nodeOf(int host) {
        return allocation.nodeOf(host);
    }

    @Override
    public int nicOf(int rank, int nics) {
        int host = ranksPerHost.quotient(rank);
        Divisor ranksHere = host == hosts - 1 ? ranksOnLastHost : ranksPerHost;
        return ranksHere.quotient(Math.multiplyExact(rank - host * ranksPerHost.value(), nics));
    }
}
