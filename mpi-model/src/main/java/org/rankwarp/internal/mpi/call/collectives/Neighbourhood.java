package org.rankwarp.internal.mpi.call.collectives;

import java.util.function.IntToLongFunction;
import org.rankwarp.internal.mpi.collective.Steps;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.topology.ProcessTopology;

/** Collectives along the edges of a topology: one step with a message on each edge, sends before receives. */
final class Neighbourhood {
    private final Caller caller;
    private final int[] sources;
    private final int[] destinations;
    private final ProcessTopology topology;

    Neighbourhood(Caller caller) {
        ProcessTopology found = caller.communicator().topology();
        if (found == null) {
            throw new MpiError(ErrorClass.TOPOLOGY, "the communicator has no topology");
        }
        this.caller = caller;
        this.topology = found;
        this.sources = found.sources(caller.communicator().rank());
        this.destinations = found.destinations(caller.communicator().rank());
    }

    CollectiveRun allgather(Memory send, int sendCount, int sendType, Memory receive, Layout layout) {
        Parts own = caller.single(send, sendCount, sendType).pack();
        return exchange(own, _ -> own.sizeBytes(0), receive, layout, new int[sources.length]);
    }

    CollectiveRun alltoall(Memory send, Layout sendLayout, Memory receive, Layout receiveLayout) {
        Parts own = sendLayout.resolve(caller.rank(), send, destinations.length).pack();
        return exchange(
                own,
                own::sizeBytes,
                receive,
                receiveLayout,
                topology.sendBlocksFor(caller.communicator().rank()));
    }

    /** {@code parts} says for each receive block which part of its source's contribution fills it. */
    private CollectiveRun exchange(Parts own, IntToLongFunction sendBytes, Memory receive, Layout layout, int[] parts) {
        BlockBuffer blocks =
                layout.resolve(caller.rank(), receive, sources.length).writable();
        Contributions all = caller.join(own);
        Steps steps = new Itinerary().step(step -> {
            for (int edge = 0; edge < destinations.length; edge++) {
                if (isAnother(destinations[edge])) {
                    step.send(destinations[edge], sendBytes.applyAsLong(edge));
                }
            }
            for (int edge = 0; edge < sources.length; edge++) {
                if (isAnother(sources[edge])) {
                    step.receive(sources[edge], blocks.sizeBytes(edge));
                }
            }
        });
        return caller.startAmongNeighbours(steps, () -> {
            for (int edge = 0; edge < sources.length; edge++) {
                if (sources[edge] != Group.PROC_NULL && parts[edge] >= 0) {
                    blocks.fill(edge, all, sources[edge], parts[edge]);
                }
            }
        });
    }

    private boolean isAnother(int neighbour) {
        return neighbour != Group.PROC_NULL
                && neighbour != caller.communicator().rank();
    }
}
