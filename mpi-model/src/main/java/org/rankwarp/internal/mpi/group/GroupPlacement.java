package org.rankwarp.internal.mpi.group;

import java.util.Arrays;
import org.rankwarp.internal.hardware.placement.Placement;

/** Where a group's ranks run. Its hosts are those that hold a member, in the order of their lowest ranks. */
final class GroupPlacement implements Placement {
    private final Group group;
    private final Placement processes;
    private final int[] hostOfRank;
    private final int[] slotOfRank;
    private final int[] rankInSlot;
    private final int[] firstSlotOfHost;
    private final int mostRanksPerHost;

    GroupPlacement(Group group, Placement processes) {
        this.group = group;
        this.processes = processes;
        int size = group.size();
        hostOfRank = lowestRanksOnSameHost(group, processes);
        int hosts = 0;
        for (int rank = 0; rank < size; rank++) {
            int lowest = hostOfRank[rank];
            hostOfRank[rank] = lowest == rank ? hosts++ : hostOfRank[lowest];
        }
        firstSlotOfHost = new int[hosts + 1];
        slotOfRank = new int[size];
        int most = 0;
        for (int rank = 0; rank < size; rank++) {
            slotOfRank[rank] = firstSlotOfHost[hostOfRank[rank] + 1]++;
            most = Math.max(most, slotOfRank[rank] + 1);
        }
        mostRanksPerHost = most;
        for (int host = 0; host < hosts; host++) {
            firstSlotOfHost[host + 1] += firstSlotOfHost[host];
        }
        rankInSlot = new int[size];
        for (int rank = 0; rank < size; rank++) {
            slotOfRank[rank] += firstSlotOfHost[hostOfRank[rank]];
            rankInSlot[slotOfRank[rank]] = rank;
        }
    }

    /** Sorts, since a table by host would cost each small group the size of the machine. */
    private static int[] lowestRanksOnSameHost(Group group, Placement processes) {
        long[] byHost = new long[group.size()];
        Arrays.setAll(byHost, rank -> (long) processes.hostOf(group.member(rank)) << Integer.SIZE | rank);
        Arrays.sort(byHost);
        int[] lowestRanks = new int[byHost.length];
        long lowest = -1;
        for (long entry : byHost) {
            if (entry >> Integer.SIZE != lowest >> Integer.SIZE) {
                lowest = entry;
            }
            lowestRanks[(int) entry] = (int) lowest;
        }
        return lowestRanks;
    }

    @Override
    public int rankCount() {
        return hostOfRank.length;
    }

    @Override
    public int hostCount() {
        return firstSlotOfHost.length - 1;
    }

    @Override
    public int mostRanksPerHost() {
        return mostRanksPerHost;
    }

    @Override
    public int hostOf(int rank) {
        return hostOfRank[rank];
    }

    @Override
    public int slotOf(int rank) {
        return slotOfRank[rank];
    }

    @Override
    public int rankInSlot(int slot) {
        return rankInSlot[slot];
    }

    @Override
    public int firstSlotOf(int host) {
        return firstSlotOfHost[host];
    }

    @Override
    public int nodeOf(int host) {
        return processes.nodeOf(processes.hostOf(group.member(rankInSlot[firstSlotOfHost[host]])));
    }

    @Override
    public int nicOf(int rank, int nics) {
        return processes.nicOf(group.member(rank), nics);
    }
}
