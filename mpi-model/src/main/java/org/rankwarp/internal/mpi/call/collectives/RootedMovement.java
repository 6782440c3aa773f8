package org.rankwarp.internal.mpi.call.collectives;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Collectives;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Steps;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.memory.Memory;

/** Broadcast, gather and scatter. */
final class RootedMovement {
    private RootedMovement() {}

    static CollectiveRun bcast(Caller caller, Memory buffer, int count, int type, int root) {
        boolean isRoot = caller.isRoot(root);
        if (root == Group.PROC_NULL) {
            return caller.standBy(Operation.BCAST);
        }
        BlockBuffer data = caller.single(buffer, count, type);
        long sizeBytes = data.sizeBytes(0);
        Steps steps;
        if (!caller.isInter()) {
            steps = caller.plan(Operation.BCAST, root, sizeBytes).schedule();
        } else if (isRoot) {
            steps = InterSteps.toLeader(caller, sizeBytes);
        } else {
            steps = InterSteps.fromRoot(caller, root, caller.plan(Operation.BCAST, 0, sizeBytes));
        }
        if (isRoot) {
            caller.join(data.pack());
            return caller.start(Operation.BCAST, steps, null);
        }
        data.writable();
        Contributions all = caller.join(null);
        int source = caller.firstPeer() + root;
        return caller.start(Operation.BCAST, steps, () -> data.fill(0, all, source, 0));
    }

    static CollectiveRun gather(
            Caller caller,
            Operation operation,
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            Layout layout,
            int root) {
        boolean isRoot = caller.isRoot(root);
        if (root == Group.PROC_NULL) {
            return caller.standBy(operation);
        }
        caller.checkInPlace(send, isRoot);
        Parts own = send == null || root == Collectives.ROOT
                ? null
                : caller.single(send, sendCount, sendType).pack();
        if (!isRoot) {
            long sizeBytes = Objects.requireNonNull(own).sizeBytes(0);
            Contributions all = caller.join(own);
            return caller.start(operation, gatherAtLeaf(caller, operation, root, sizeBytes, all), null);
        }
        BlockBuffer blocks = caller.perPeer(receive, layout).writable();
        Steps steps;
        if (caller.isInter()) {
            steps = InterSteps.atRoot(caller, operation, blocks);
        } else if (operation.isUneven()) {
            steps = new Resized(caller, operation, root, (_, _) -> 0, blocks::sizeBytes);
        } else {
            steps = caller.plan(operation, root, blocks.sizeBytes(0)).schedule();
        }
        Contributions all = caller.join(own);
        int firstPeer = caller.firstPeer();
        int kept = send == null ? root : Caller.NO_BLOCK;
        return caller.start(operation, steps, () -> blocks.fillEach(all, firstPeer, 0, kept));
    }

    static CollectiveRun scatter(
            Caller caller,
            Operation operation,
            Memory send,
            Layout layout,
            @Nullable Memory receive,
            int receiveCount,
            int receiveType,
            int root) {
        boolean isRoot = caller.isRoot(root);
        if (root == Group.PROC_NULL) {
            return caller.standBy(operation);
        }
        caller.checkInPlace(receive, isRoot);
        BlockBuffer blocks = isRoot ? caller.perPeer(send, layout) : null;
        BlockBuffer own = receive == null || root == Collectives.ROOT
                ? null
                : caller.single(receive, receiveCount, receiveType).writable();
        long blockBytes = (blocks != null ? blocks : Objects.requireNonNull(own)).sizeBytes(0);
        Contributions all = caller.join(blocks == null ? null : blocks.pack());
        int rank = caller.communicator().rank();
        int size = caller.communicator().size();
        Steps steps;
        if (caller.isInter()) {
            steps = blocks != null
                    ? InterSteps.atRoot(caller, operation, blocks)
                    : InterSteps.atLeaf(caller, operation, root, blockBytes);
        } else if (operation.isUneven()) {
            // Whoever passes blocks on has heard from the root.
            steps = new Resized(
                    caller,
                    operation,
                    root,
                    (child, count) -> runBytes(all.parts(root), child, count, size),
                    _ -> blockBytes);
        } else {
            steps = caller.plan(operation, root, blockBytes).schedule();
        }
        int source = caller.firstPeer() + root;
        return caller.start(operation, steps, own == null ? null : () -> own.fill(0, all, source, rank));
    }

    private static Steps gatherAtLeaf(Caller caller, Operation operation, int root, long sizeBytes, Contributions all) {
        if (caller.isInter()) {
            return InterSteps.atLeaf(caller, operation, root, sizeBytes);
        }
        if (!operation.isUneven()) {
            return caller.plan(operation, root, sizeBytes).schedule();
        }
        int rank = caller.communicator().rank();
        int size = caller.communicator().size();
        return new Resized(caller, operation, root, (_, count) -> subtreeBytes(all, rank, count, size), _ -> 0);
    }

    /** A member has heard from all of its subtree by the time that it sends. */
    private static long subtreeBytes(Contributions all, int first, int count, int size) {
        long sizeBytes = 0;
        for (long member = first; member < (long) first + count; member++) {
            sizeBytes =
                    Math.addExact(sizeBytes, all.parts((int) (member % size)).sizeBytes(0));
        }
        return sizeBytes;
    }

    /** Block 0 follows the last. */
    private static long runBytes(Parts parts, int first, int count, int size) {
        int untilEnd = Math.min(count, size - first);
        return parts.bytesBefore(first + untilEnd) - parts.bytesBefore(first) + parts.bytesBefore(count - untilEnd);
    }
}
