package org.rankwarp.internal.workloads.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.collective.CollectiveRequest;
import org.rankwarp.internal.mpi.collective.ListedBlocks;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.collective.WorldCall;

/**
 * Plans each distinct collective of a trace once, with the sizes that the senders' lines give, and notes its index in
 * every rank's record. The sizes of an alltoallv are too many to keep, and stay in the records.
 */
final class CollectivePlanner {
    private final Trace trace;
    private final int rankCount;
    private final Placement placement;
    private final CollectiveChoices choices;
    private final List<CollectiveCall> calls = new ArrayList<>();
    private final Map<List<Object>, Integer> indexByArguments = new HashMap<>();
    private long[] sizesBytes = {};
    private long messageCount;
    private long peakMessageCount;
    private long largestBytes;
    private @Nullable String firstWithDefaultType;
    private @Nullable String firstWithDerivedType;

    /** The distinct collectives, and the messages of all. */
    record Planned(
            List<CollectiveCall> calls,
            CollectiveChoices choices,
            long messageCount,
            long peakMessageCount,
            long largestBytes) {}

    CollectivePlanner(Trace trace, Placement placement, CollectiveChoices choices) {
        this.trace = trace;
        this.rankCount = trace.rankCount();
        this.placement = placement;
        this.choices = choices;
    }

    void planAll() {
        sizesBytes = new long[rankCount];
        CollectiveLines lines = new CollectiveLines(trace);
        while (lines.advance()) {
            try {
                mark(lines, plan(lines));
            } catch (ArithmeticException e) {
                throw lines.of(0).error("the bytes of this collective pass their limit of 2^63");
            }
        }
    }

    Planned planned() {
        return new Planned(List.copyOf(calls), choices, messageCount, peakMessageCount, largestBytes);
    }

    @Nullable
    String firstWithDefaultType() {
        return firstWithDefaultType;
    }

    @Nullable
    String firstWithDerivedType() {
        return firstWithDerivedType;
    }

    private void mark(CollectiveLines lines, int index) {
        for (int rank = 0; rank < rankCount; rank++) {
            CollectiveLine line = lines.of(rank);
            line.setPlanIndex(index);
            if (firstWithDefaultType == null && line.usesDefaultType()) {
                firstWithDefaultType = line.place();
            }
            if (firstWithDerivedType == null && line.sendsDerivedType()) {
                firstWithDerivedType = line.place();
            }
        }
    }

    private int plan(CollectiveLines lines) {
        return switch (lines.action()) {
            case BCAST -> planEqual(Operation.BCAST, lines);
            case REDUCE -> planEqual(Operation.REDUCE, lines);
            case ALLREDUCE -> planEqual(Operation.ALLREDUCE, lines);
            case SCAN -> planEqual(Operation.SCAN, lines);
            case EXSCAN -> planEqual(Operation.EXSCAN, lines);
            case ALLTOALL -> planAlltoall(lines);
            case GATHER -> planGather(Operation.GATHER, lines);
            case GATHERV -> planGather(Operation.GATHERV, lines);
            case SCATTER -> planScatter(Operation.SCATTER, lines);
            case SCATTERV -> planScatter(Operation.SCATTERV, lines);
            case ALLGATHER -> planAllgather(Operation.ALLGATHER, lines);
            case ALLGATHERV -> planAllgather(Operation.ALLGATHERV, lines);
            case ALLTOALLV -> planAlltoallv(lines);
            case REDUCE_SCATTER -> planReduceScatter(lines);
            default -> planSize(Operation.BARRIER, 0, 0);
        };
    }

    private int planEqual(Operation operation, CollectiveLines lines) {
        int root = lines.root();
        long sizeBytes = lines.of(root).sendBytes(0);
        for (int rank = 0; rank < rankCount; rank++) {
            lines.requireSame(rank, lines.of(rank).sendBytes(0), root, sizeBytes);
        }
        return planSize(operation, root, sizeBytes);
    }

    private int planAlltoall(CollectiveLines lines) {
        long sizeBytes = lines.of(0).sendBytes(0);
        for (int rank = 0; rank < rankCount; rank++) {
            lines.requireRoom(
                    (rank + 1) % rankCount, sizeBytes, rank, lines.of(rank).capacityBytes(0));
        }
        return planEqual(Operation.ALLTOALL, lines);
    }

    private int planGather(Operation operation, CollectiveLines lines) {
        int root = lines.root();
        CollectiveLine rootLine = lines.other(root);
        for (int rank = 0; rank < rankCount; rank++) {
            sizesBytes[rank] = lines.of(rank).sendBytes(root);
            lines.requireRoom(rank, sizesBytes[rank], root, rootLine.capacityBytes(rank));
        }
        // The root's own block is no message, and with MPI_IN_PLACE its count means nothing.
        sizesBytes[root] = operation == Operation.GATHER ? sizesBytes[(root + 1) % rankCount] : sizesBytes[root];
        return planEqualOrBlocks(operation, Operation.GATHERV, root);
    }

    private int planScatter(Operation operation, CollectiveLines lines) {
        int root = lines.root();
        CollectiveLine rootLine = lines.other(root);
        for (int rank = 0; rank < rankCount; rank++) {
            sizesBytes[rank] = rootLine.sendBytes(rank);
            lines.requireRoom(root, sizesBytes[rank], rank, lines.of(rank).capacityBytes(root));
        }
        return planEqualOrBlocks(operation, Operation.SCATTERV, root);
    }

    private int planAllgather(Operation operation, CollectiveLines lines) {
        int largest = 0;
        for (int rank = 0; rank < rankCount; rank++) {
            sizesBytes[rank] = lines.of(rank).sendBytes(0);
            largest = sizesBytes[rank] > sizesBytes[largest] ? rank : largest;
        }
        for (int rank = 0; rank < rankCount; rank++) {
            CollectiveLine line = lines.of(rank);
            lines.requireRoom(largest, sizesBytes[largest], rank, line.capacityBytes(largest));
            for (int sender = 0; operation.isUneven() && sender < rankCount; sender++) {
                lines.requireRoom(sender, sizesBytes[sender], rank, line.capacityBytes(sender));
            }
        }
        return planEqualOrBlocks(operation, Operation.ALLGATHERV, 0);
    }

    private int planAlltoallv(CollectiveLines lines) {
        long largest = 0;
        long nonEmpty = 0;
        for (int sender = 0; sender < rankCount; sender++) {
            CollectiveLine sending = lines.other(sender);
            for (int receiver = 0; receiver < rankCount; receiver++) {
                long sizeBytes = receiver == sender ? 0 : sending.sendBytes(receiver);
                CollectiveLine receiving = lines.of(receiver);
                long capacityBytes = receiving.capacityBytes(sender);
                lines.requireRoom(sender, sizeBytes, receiver, capacityBytes);
                if (sizeBytes == 0 && capacityBytes > 0) {
                    receiving.clearCapacity(sender);
                }
                largest = Math.max(largest, sizeBytes);
                nonEmpty += Long.signum(sizeBytes);
            }
        }
        CollectiveRequest request =
                CollectiveRequest.alltoallv(new OwnPairs(lines.of(0), rankCount, largest, nonEmpty));
        count(choices.plan(request).schedule());
        return indexOf(List.of(Operation.ALLTOALLV), request);
    }

    private int planReduceScatter(CollectiveLines lines) {
        CollectiveLine first = lines.other(0);
        for (int block = 0; block < rankCount; block++) {
            sizesBytes[block] = first.sendBytes(block);
        }
        for (int rank = 1; rank < rankCount; rank++) {
            CollectiveLine line = lines.of(rank);
            for (int block = 0; block < rankCount; block++) {
                lines.requireSame(rank, line.sendBytes(block), 0, sizesBytes[block]);
            }
        }
        return planBlocks(Operation.REDUCE_SCATTER, 0, first.sendTypeBytes());
    }

    private int planEqualOrBlocks(Operation operation, Operation uneven, int root) {
        boolean equal = operation != uneven;
        for (long sizeBytes : sizesBytes) {
            equal &= sizeBytes == sizesBytes[0];
        }
        return equal ? planSize(operation, root, sizesBytes[0]) : planBlocks(uneven, root, 1);
    }

    private int planSize(Operation operation, int root, long sizeBytes) {
        return counted(indexOf(
                List.of(operation, root, sizeBytes), CollectiveRequest.of(operation, rankCount, root, sizeBytes)));
    }

    private int planBlocks(Operation operation, int root, int elementBytes) {
        ListedBlocks blocks = new ListedBlocks(sizesBytes);
        return counted(indexOf(
                List.of(operation, root, elementBytes, blocks),
                CollectiveRequest.of(operation, root, blocks).withElementBytes(elementBytes)));
    }

    private int indexOf(List<Object> arguments, CollectiveRequest request) {
        Integer known = indexByArguments.putIfAbsent(arguments, calls.size());
        if (known != null) {
            return known;
        }
        calls.add(new WorldCall(choices.plan(request, placement)));
        return calls.size() - 1;
    }

    private int counted(int index) {
        count(calls.get(index).schedule(0));
        return index;
    }

    private void count(Schedule schedule) {
        messageCount = Math.addExact(messageCount, schedule.messageCount());
        peakMessageCount = Math.max(peakMessageCount, schedule.peakMessageCount());
        largestBytes = Math.max(largestBytes, schedule.largestMessageBytes());
    }
}
