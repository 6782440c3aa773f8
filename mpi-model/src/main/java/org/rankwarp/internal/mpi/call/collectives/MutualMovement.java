package org.rankwarp.internal.mpi.call.collectives;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.collective.CollectivePlan;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Steps;
import org.rankwarp.internal.mpi.memory.Memory;

/** Barrier, allgather and alltoall, in which all ranks have the same role. */
final class MutualMovement {
    private MutualMovement() {}

    static CollectiveRun barrier(Caller caller) {
        CollectivePlan local = caller.plan(Operation.BARRIER, 0, 0);
        Steps steps = caller.isInter()
                ? InterSteps.throughLeaders(caller, local, 0, caller.plan(Operation.BCAST, 0, 1))
                : local.schedule();
        caller.join(null);
        return caller.start(Operation.BARRIER, steps, null);
    }

    static CollectiveRun allgather(
            Caller caller,
            Operation operation,
            @Nullable Memory send,
            int sendCount,
            int sendType,
            Memory receive,
            Layout layout) {
        caller.checkInPlace(send, true);
        BlockBuffer blocks = caller.perPeer(receive, layout).writable();
        int rank = caller.communicator().rank();
        Parts own = send == null
                ? blocks.pack(rank)
                : caller.single(send, sendCount, sendType).pack();
        Steps steps = allgatherSteps(caller, operation, own.sizeBytes(0), blocks);
        Contributions all = caller.join(own);
        int firstPeer = caller.firstPeer();
        int kept = send == null ? rank : Caller.NO_BLOCK;
        return caller.start(operation, steps, () -> blocks.fillEach(all, firstPeer, 0, kept));
    }

    static CollectiveRun alltoall(
            Caller caller,
            Operation operation,
            @Nullable Memory send,
            Layout sendLayout,
            Memory receive,
            Layout receiveLayout) {
        caller.checkInPlace(send, true);
        BlockBuffer blocks = caller.perPeer(receive, receiveLayout).writable();
        Parts own = (send == null ? blocks : caller.perPeer(send, sendLayout)).pack();
        Steps steps;
        if (caller.isInter()) {
            steps = InterSteps.alltoall(caller, own, blocks);
        } else if (operation.isUneven()) {
            steps = new Resized(caller, operation, 0, (peer, _) -> own.sizeBytes(peer), blocks::sizeBytes);
        } else {
            steps = caller.plan(operation, 0, blocks.sizeBytes(0)).schedule();
        }
        Contributions all = caller.join(own);
        int firstPeer = caller.firstPeer();
        int rank = caller.communicator().rank();
        return caller.start(operation, steps, () -> blocks.fillEach(all, firstPeer, rank, Caller.NO_BLOCK));
    }

    private static Steps allgatherSteps(Caller caller, Operation operation, long ownBytes, BlockBuffer blocks) {
        if (operation.isUneven()) {
            return caller.isInter()
                    ? InterSteps.allgatherv(caller, ownBytes, blocks)
                    : caller.plan(operation, 0, 0, blocks.sizes(), Long.BYTES, false)
                            .schedule();
        }
        if (!caller.isInter()) {
            return caller.plan(operation, 0, blocks.sizeBytes(0)).schedule();
        }
        return InterSteps.throughLeaders(
                caller,
                caller.plan(Operation.GATHER, 0, ownBytes),
                BlockBuffer.product(caller.communicator().size(), ownBytes),
                caller.plan(Operation.BCAST, 0, BlockBuffer.product(blocks.blocks(), blocks.sizeBytes(0))));
    }
}
