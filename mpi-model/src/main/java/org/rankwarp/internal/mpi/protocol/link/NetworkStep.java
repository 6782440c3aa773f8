package org.rankwarp.internal.mpi.protocol.link;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.GlobalStep;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.mpi.protocol.Endpoints;
import org.rankwarp.internal.mpi.rank.MpiEvent;

/** Connects a {@link TransferNetwork} to the engine: data events become transfers, and their ends events again. */
final class NetworkStep implements GlobalStep, TransferNetwork.Deliveries {
    private final TransferNetwork network;
    private final Placement placement;
    private final Endpoints endpoints;
    private @Nullable Scheduler scheduler;
    private long reachedPs = -1;

    NetworkStep(TransferNetwork network, Placement placement, Endpoints endpoints) {
        this.network = network;
        this.placement = placement;
        this.endpoints = endpoints;
    }

    @Override
    public long nextTimePs() {
        return network.nextTimePs();
    }

    @Override
    public void handle(Event event, Scheduler events) {
        long timePs = event.timePs();
        if (timePs > reachedPs) {
            runBefore(timePs, events);
        }
        long operation = event.get(MpiEvent.OPERATION);
        long match = event.get(MpiEvent.MATCH);
        int nic = MpiEvent.nic(operation);
        int own = endpoints.of(MpiEvent.creator(event), nic);
        int other = endpoints.of((int) match, nic);
        boolean fromSender = MpiEvent.kind(operation) == LinkEvents.EAGER_DATA;
        network.start(
                timePs,
                fromSender ? own : other,
                fromSender ? other : own,
                event.get(MpiEvent.AMOUNT),
                event.get(MpiEvent.CREATOR),
                match,
                operation);
    }

    @Override
    public void runBefore(long endPs, Scheduler events) {
        scheduler = events;
        reachedPs = endPs;
        network.runBefore(endPs, this);
    }

    @Override
    public void deliver(long timePs, long sizeBytes, long creator, long match, long operation) {
        int creatorRank = MpiEvent.high(creator);
        int otherRank = (int) match;
        if (MpiEvent.kind(operation) == LinkEvents.EAGER_DATA) {
            tell(otherRank, timePs, creator, sizeBytes, creatorRank, operation);
        } else {
            tell(creatorRank, timePs, creator, sizeBytes, match, operation);
            tell(
                    otherRank,
                    timePs,
                    creator,
                    sizeBytes,
                    creatorRank,
                    MpiEvent.withKind(operation, LinkEvents.SEND_DONE));
        }
    }

    /** The event keeps the creator's word of the transfer, which no other event on that host has. */
    private void tell(int rank, long timePs, long creator, long sizeBytes, long match, long operation) {
        Event event = Objects.requireNonNull(scheduler).schedule(placement.hostOf(rank), timePs, rank);
        event.set(MpiEvent.BORN, timePs);
        event.set(MpiEvent.PARENT_BORN, -1);
        event.set(MpiEvent.CREATOR, creator);
        MpiEvent.setPayload(event, sizeBytes, match, operation);
    }
}
