package org.rankwarp.internal.hardware.placement;

/** One rank a host, so that rank, slot and host are one number. */
record OnePerNodePlacement(int rankCount, Allocation allocation) implements Placement {
    @Override
    public int hostCount() {
        return rankCount;
    }

    @Override
    public int mostRanksPerHost() {
        return 1;
    }

    @Override
    public int hostOf(int rank) {
        return rank;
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
        return host;
    }

    @Override
    public int nodeOf(int host) {
        return allocation.nodeOf(host);
    }

    @Override
    public int nicOf(int rank, int nics) {
        return 0;
    }
}
