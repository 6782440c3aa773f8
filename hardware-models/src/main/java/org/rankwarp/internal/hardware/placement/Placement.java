package org.rankwarp.internal.hardware.placement;

/**
 * Where ranks run. The nodes that hold a rank are the job's <em>hosts</em>, numbered from 0 without gaps. Listing the
 * ranks host by host, each host's in ascending order, gives every rank a <em>slot</em>. Immutable.
 */
public interface Placement {
    int rankCount();

    int hostCount();

    /** The most ranks on one host. */
    int mostRanksPerHost();

    int hostOf(int rank);

    int slotOf(int rank);

    int rankInSlot(int slot);

    /** The host's first slot; for {@code hostCount()}, the rank count. */
    int firstSlotOf(int host);

    /** The machine's node that a host is. */
    int nodeOf(int host);

    /** Which of a node's {@code nics} the rank uses: a host's ranks take them in equal blocks. */
    default int nicOf(int rank, int nics) {
        int host = hostOf(rank);
        int firstSlot = firstSlotOf(host);
        return (int) ((long) (slotOf(rank) - firstSlot) * nics / (firstSlotOf(host + 1) - firstSlot));
    }
}
