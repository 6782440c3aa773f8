package org.rankwarp.internal.mpi.collective;

import org.rankwarp.internal.hardware.placement.Placement;

/** What each level of a {@link TwoLevel} collective does. Each picks its algorithm for its own size, as in MPICH. */
final class TwoLevelStages {
    /** In a scan, MPICH's leaders first tell their hosts in an int whether a prefix follows. */
    private static final int FLAG_BYTES = 4;

    private final Operation operation;
    private final CollectiveRequest request;
    private final long sizeBytes;

    TwoLevelStages(CollectiveRequest request) {
        this.operation = request.operation();
        this.request = request;
        this.sizeBytes = request.sizeBytes();
    }

    /** Whether listing the ranks host by host leaves them in order, as a two-level scan needs. */
    static boolean holdsConsecutiveRanks(Placement placement) {
        // A host's ranks ascend, so if each host's last is in its place, all are.
        for (int host = 0; host < placement.hostCount(); host++) {
            int lastSlot = placement.firstSlotOf(host + 1) - 1;
            if (placement.rankInSlot(lastSlot) != lastSlot) {
                return false;
            }
        }
        return true;
    }

    /** Inside a host, before the leaders' stage. */
    Stage before(int hostSize, int leader) {
        return switch (operation) {
            case BARRIER -> flat(Operation.BARRIER, hostSize, 0, sizeBytes);
            case REDUCE, ALLREDUCE -> flat(Operation.REDUCE, hostSize, leader, sizeBytes);
            case GATHER, ALLGATHER -> flat(Operation.GATHER, hostSize, leader, sizeBytes);
            case REDUCE_SCATTER_BLOCK ->
                flat(Operation.REDUCE, hostSize, leader, request.blocks().totalBytes());
            case SCAN ->
                new Sequence(
                        hostSize,
                        flat(Operation.SCAN, hostSize, 0, sizeBytes),
                        ScanLinks.lastToFirst(hostSize, sizeBytes));
            default -> new Sequence(hostSize);
        };
    }

    /** Among the leaders, which are numbered as their hosts. */
    Stage across(Placement placement, int rootHost) {
        int hostCount = placement.hostCount();
        return switch (operation) {
            case BCAST, REDUCE -> flat(operation, hostCount, rootHost, sizeBytes);
            case BARRIER, ALLREDUCE -> flat(operation, hostCount, 0, sizeBytes);
            case GATHER -> Binomial.gather(rootHost, Blocks.perHost(placement, sizeBytes));
            case SCATTER -> Binomial.scatter(rootHost, Blocks.perHost(placement, sizeBytes));
            case ALLGATHER -> perHost(Operation.ALLGATHERV, placement);
            case REDUCE_SCATTER_BLOCK -> perHost(Operation.REDUCE_SCATTER, placement);
            case SCAN ->
                new Sequence(
                        hostCount,
                        flat(operation, hostCount, 0, sizeBytes),
                        ScanLinks.eachToNext(hostCount, sizeBytes));
            default -> throw new IllegalArgumentException(operation.label() + " has no two-level form");
        };
    }

    /** Inside a host, after the leaders' stage. Without a root, the root's host is that of member 0. */
    Stage after(int hostSize, int leader, boolean isRootHost) {
        return switch (operation) {
            // MPICH releases a host with a broadcast of one byte.
            case BARRIER -> Binomial.bcast(hostSize, leader, Math.max(1, sizeBytes));
            case BCAST, ALLREDUCE -> flat(Operation.BCAST, hostSize, leader, sizeBytes);
            case SCATTER, REDUCE_SCATTER_BLOCK -> flat(Operation.SCATTER, hostSize, leader, sizeBytes);
            case ALLGATHER ->
                flat(Operation.BCAST, hostSize, leader, request.blocks().totalBytes());
            case SCAN -> spreadPrefix(hostSize, isRootHost);
            default -> new Sequence(hostSize);
        };
    }

    private Stage spreadPrefix(int hostSize, boolean isFirstHost) {
        Stage flag = Binomial.bcast(hostSize, 0, FLAG_BYTES);
        if (isFirstHost) {
            return flag;
        }
        return new Sequence(
                hostSize,
                flag,
                flat(Operation.BCAST, hostSize, 0, sizeBytes),
                ScanLinks.addPrefix(hostSize, sizeBytes));
    }

    private Stage perHost(Operation unevenOperation, Placement placement) {
        return FlatSchedules.create(CollectiveRequest.of(unevenOperation, 0, Blocks.perHost(placement, sizeBytes)));
    }

    private static Stage flat(Operation operation, int count, int root, long sizeBytes) {
        return FlatSchedules.create(CollectiveRequest.of(operation, count, root, sizeBytes));
    }
}
