package org.rankwarp.internal.mpi.call.collectives;

import org.rankwarp.internal.mpi.collective.CollectivePlan;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.ScheduleStep;
import org.rankwarp.internal.mpi.collective.Steps;

/**
 * The messages of collectives on an intercommunicator. Rank 0 of each group is its leader: data comes to it by a local
 * collective, crosses in one message, and spreads by another. Large or uneven blocks cross by themselves.
 */
final class InterSteps {
    /** MPICH's limit for passing a gather or a scatter through the leader. */
    private static final long SHORT_TOTAL_BYTES = 2_048;

    private InterSteps() {}

    /** A local collective, a swap between the leaders, and another local collective. */
    static Steps throughLeaders(Caller caller, CollectivePlan before, long sendBytes, CollectivePlan after) {
        int otherLeader = caller.firstPeer();
        return new Itinerary()
                .local(caller, before)
                .steps(stepsOfLeader(caller), (_, step) -> {
                    step.send(otherLeader, sendBytes);
                    step.receive(otherLeader, 0);
                })
                .local(caller, after);
    }

    /** The root's part of {@link #fromRoot}. */
    static Steps toLeader(Caller caller, long sizeBytes) {
        int leader = caller.firstPeer();
        return new Itinerary().step(step -> step.send(leader, sizeBytes));
    }

    static Steps fromRoot(Caller caller, int root, CollectivePlan spreading) {
        int member = caller.firstPeer() + root;
        return new Itinerary()
                .steps(stepsOfLeader(caller), (_, step) -> step.receive(member, 0))
                .local(caller, spreading);
    }

    /** The root's part of {@link #toRoot}. */
    static Steps fromLeader(Caller caller) {
        int leader = caller.firstPeer();
        return new Itinerary().step(step -> step.receive(leader, 0));
    }

    static Steps toRoot(Caller caller, int root, CollectivePlan collecting, long sizeBytes) {
        int member = caller.firstPeer() + root;
        return new Itinerary()
                .local(caller, collecting)
                .steps(stepsOfLeader(caller), (_, step) -> step.send(member, sizeBytes));
    }

    /** The root's part of a gather or a scatter, with a block for each peer. */
    static Steps atRoot(Caller caller, Operation operation, BlockBuffer blocks) {
        boolean sends = scatters(operation);
        if (isShort(operation, blocks.blocks(), blocks.sizeBytes(0))) {
            return sends ? toLeader(caller, blocks.blocks() * blocks.sizeBytes(0)) : fromLeader(caller);
        }
        int firstPeer = caller.firstPeer();
        return new Itinerary().step(step -> {
            for (int peer = 0; peer < blocks.blocks(); peer++) {
                transfer(step, sends, firstPeer + peer, blocks.sizeBytes(peer));
            }
        });
    }

    /** The part of each rank in the other group. */
    static Steps atLeaf(Caller caller, Operation operation, int root, long blockBytes) {
        int size = caller.communicator().size();
        if (isShort(operation, size, blockBytes)) {
            CollectivePlan local = caller.plan(operation, 0, blockBytes);
            return scatters(operation) ? fromRoot(caller, root, local) : toRoot(caller, root, local, size * blockBytes);
        }
        int member = caller.firstPeer() + root;
        return new Itinerary().step(step -> transfer(step, !scatters(operation), member, blockBytes));
    }

    /** A rank knows only the other group's sizes, so uneven blocks go straight to that group's leader. */
    static Steps allgatherv(Caller caller, long ownBytes, BlockBuffer received) {
        int firstPeer = caller.firstPeer();
        int sources = stepsOfLeader(caller) * received.blocks();
        return new Itinerary()
                .step(step -> {
                    transfer(step, true, firstPeer, ownBytes);
                    for (int peer = 0; peer < sources; peer++) {
                        transfer(step, false, firstPeer + peer, received.sizeBytes(peer));
                    }
                })
                .local(caller, caller.plan(Operation.BCAST, 0, received.sizes().totalBytes()));
    }

    /** In round k a rank sends to the peer k places on, as if both groups were as large as the larger. */
    static Steps alltoall(Caller caller, Parts sent, BlockBuffer received) {
        int firstPeer = caller.firstPeer();
        int peers = caller.peerCount();
        int rank = caller.communicator().rank();
        int rounds = Math.max(peers, caller.communicator().size());
        return new Itinerary().steps(rounds, (round, step) -> {
            int destination = Math.floorMod((long) rank + round, rounds);
            int source = Math.floorMod(rank - round, rounds);
            if (destination < peers) {
                transfer(step, true, firstPeer + destination, sent.sizeBytes(destination));
            }
            if (source < peers) {
                transfer(step, false, firstPeer + source, received.sizeBytes(source));
            }
        });
    }

    private static void transfer(ScheduleStep step, boolean sends, int member, long sizeBytes) {
        if (sizeBytes == 0) {
            return;
        }
        if (sends) {
            step.send(member, sizeBytes);
        } else {
            step.receive(member, sizeBytes);
        }
    }

    private static int stepsOfLeader(Caller caller) {
        return caller.communicator().rank() == 0 ? 1 : 0;
    }

    private static boolean scatters(Operation operation) {
        return operation == Operation.SCATTER || operation == Operation.SCATTERV;
    }

    private static boolean isShort(Operation operation, int blocks, long blockBytes) {
        return !operation.isUneven() && BlockBuffer.product(blocks, blockBytes) < SHORT_TOTAL_BYTES;
    }
}
