package org.rankwarp.internal.mpi.call.collectives;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Collectives;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.collective.BlockSizes;
import org.rankwarp.internal.mpi.collective.CollectivePlan;
import org.rankwarp.internal.mpi.collective.CollectiveShape;
import org.rankwarp.internal.mpi.collective.CollectiveTag;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.PlanCache;
import org.rankwarp.internal.mpi.collective.Steps;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Activity;
import org.rankwarp.internal.mpi.process.Universe;

/** One rank's entry to a collective. Its arguments are checked and its data copied before it joins the others. */
final class Caller {
    static final int NO_BLOCK = -1;

    private final MpiRank rank;
    private final Communicator communicator;
    private final int comm;
    private int instance;

    private Caller(MpiRank rank, Communicator communicator, int comm) {
        this.rank = rank;
        this.communicator = communicator;
        this.comm = comm;
    }

    /** Enters a function, and sends its errors to the communicator's handler. */
    static CollectiveRun begin(String function, int comm, Function<Caller, CollectiveRun> collective) {
        MpiRank rank = MpiRank.enter(function);
        rank.process().settle();
        try {
            return collective.apply(new Caller(rank, rank.communicator(comm), comm));
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    MpiRank rank() {
        return rank;
    }

    Communicator communicator() {
        return communicator;
    }

    boolean isInter() {
        return communicator.isInter();
    }

    /** How many ranks it exchanges data with. */
    int peerCount() {
        return communicator.peers().size();
    }

    /** The member that is rank 0 of its peers. */
    int firstPeer() {
        return isInter() && communicator.isInFirstGroup() ? communicator.size() : 0;
    }

    /** Checks the root, and says whether the caller is it. */
    boolean isRoot(int root) {
        if (isInter() && (root == Collectives.ROOT || root == Group.PROC_NULL)) {
            return root == Collectives.ROOT;
        }
        if (root < 0 || root >= peerCount()) {
            throw new MpiError(ErrorClass.ROOT, "there is no rank " + root + " among " + peerCount());
        }
        return !isInter() && root == communicator.rank();
    }

    /** Refuses MPI_IN_PLACE where it is not allowed. */
    void checkInPlace(@Nullable Memory buffer, boolean allowed) {
        if (buffer == null && (!allowed || isInter())) {
            throw new MpiError(
                    ErrorClass.BUFFER,
                    "MPI_IN_PLACE is not allowed "
                            + (isInter() ? "on an intercommunicator" : "on a rank other than the root"));
        }
    }

    BlockBuffer single(Memory buffer, int count, int type) {
        return BlockBuffer.even(buffer, 1, count, DatatypeHandle.committed(rank, count, type));
    }

    /** A block for each peer. */
    BlockBuffer perPeer(Memory buffer, Layout layout) {
        return layout.resolve(rank, buffer, peerCount());
    }

    /** Plans for the local group. */
    CollectivePlan plan(Operation operation, int root, long sizeBytes) {
        return plan(operation, root, sizeBytes, null, Long.BYTES, false);
    }

    CollectivePlan plan(
            Operation operation,
            int root,
            long sizeBytes,
            @Nullable BlockSizes blocks,
            int elementBytes,
            boolean hasUserOperator) {
        CollectiveShape shape = new CollectiveShape(
                operation, communicator.isInFirstGroup(), root, sizeBytes, blocks, elementBytes, hasUserOperator);
        PlanCache plans = communicator.shared().plans();
        CollectivePlan known = plans.find(shape);
        return known != null ? known : plans.add(shape, () -> planAnew(shape));
    }

    private CollectivePlan planAnew(CollectiveShape shape) {
        Universe universe = rank.process().universe();
        CollectivePlan plan = shape.plan(
                rank.library().collectives(), communicator.localGroup().placement(universe.placement()));
        rank.library().transcript().planned(plan.schedule(), shape, true, null);
        int size = communicator.size();
        String name = comm == Communicator.WORLD ? "world" : size + (size == 1 ? " rank" : " ranks");
        universe.activity()
                .note(new Activity.Collective(
                        plan.operation().label(), plan.algorithm().label(), name));
        return plan;
    }

    /** Takes the communicator's next instance, and leaves a contribution if there is one. */
    Contributions join(@Nullable Object contribution) {
        instance = communicator.nextInstance();
        SharedCommunicator shared = communicator.shared();
        Contributions all = shared.join(
                instance,
                communicator.member(),
                Contributions.class,
                () -> new Contributions(shared.everyone().size()));
        if (contribution != null) {
            all.put(communicator.member(), contribution);
        }
        return all;
    }

    /** For a member of an intercommunicator that is in the root's group, and has nothing to do. */
    CollectiveRun standBy(Operation operation) {
        join(null);
        return start(operation, new Itinerary(), null);
    }

    /** Due after {@link #join}. */
    CollectiveRun start(Operation operation, Steps steps, @Nullable Runnable delivery) {
        return startTagged(CollectiveTag.of(operation, instance), steps, delivery);
    }

    CollectiveRun startAmongNeighbours(Steps steps, Runnable delivery) {
        return startTagged(CollectiveTag.amongNeighbours(instance), steps, delivery);
    }

    private CollectiveRun startTagged(int tag, Steps steps, @Nullable Runnable delivery) {
        CollectiveRun run = new CollectiveRun(communicator, comm, steps, tag, delivery);
        run.start(rank.process());
        return run;
    }
}
