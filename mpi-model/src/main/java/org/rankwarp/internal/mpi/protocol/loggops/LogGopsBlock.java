package org.rankwarp.internal.mpi.protocol.loggops;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.LogGopsNetwork;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.checkpoint.EventCodec;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.narration.Happening;
import org.rankwarp.internal.mpi.narration.MpiNarrator;
import org.rankwarp.internal.mpi.narration.MpiNarrator.Place;
import org.rankwarp.internal.mpi.protocol.Endpoints;
import org.rankwarp.internal.mpi.protocol.Matching;
import org.rankwarp.internal.mpi.protocol.MessageBlock;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/** The events of LogGOPS. A rank has a clock for each CPU, and one for sending and one for receiving on each NIC. */
final class LogGopsBlock extends MessageBlock {
    static final int MESSAGE = MpiEvent.FIRST_PROTOCOL_KIND;
    static final int ACK = MESSAGE + 1;

    private final LogGopsNetwork network;
    private final @Nullable Endpoints endpoints;
    private final SizeCosts costs;
    private final Waiters waiters;
    private final long eagerLimitBytes;
    private final int firstSendClock;
    private final int firstReceiveClock;

    LogGopsBlock(RankBlock ranks, RankDriver driver, LogGopsNetwork network, @Nullable Endpoints endpoints) {
        super(ranks, driver);
        ranks.joinExchanges();
        this.network = network;
        this.endpoints = endpoints;
        costs = new SizeCosts(network);
        waiters = new Waiters(ranks);
        eagerLimitBytes = network.eagerLimitBytes();
        firstSendClock = ranks.layout().firstProtocolWord();
        firstReceiveClock = firstSendClock + ranks.layout().nicCount();
    }

    @Override
    public boolean handle(Event event, Scheduler scheduler) {
        long operation = event.get(MpiEvent.OPERATION);
        int kind = MpiEvent.kind(operation);
        ranks.actOn(event, kind < MESSAGE ? MpiEvent.creator(event) : event.detail(), scheduler);
        switch (kind) {
            case MESSAGE -> {
                return arriveWhenFree(event, operation);
            }
            case MpiEvent.SEND -> {
                return sendWhenFree(event, operation == MpiEvent.SEND_OF_EXCHANGE ? MpiEvent.SEND : operation);
            }
            case MpiEvent.EXCHANGE -> exchange(event, MpiEvent.handle(operation));
            case MpiEvent.RECEIVE -> receive(event.detail(), event.get(MpiEvent.MATCH), operation);
            case ACK -> acknowledge(event, operation);
            case MpiEvent.PROBE -> probe(event, operation);
            default -> {
                return workWhenFree(event, operation);
            }
        }
        return true;
    }

    @Override
    public SavedPart saved(EventCodec codec) {
        return new SavedLogGops(ranks, waiters, codec);
    }

    /** The record serves as the send, if that must wait. */
    private void exchange(Event event, int source) {
        event.set(MpiEvent.OPERATION, MpiEvent.SEND_OF_EXCHANGE);
        sendWhenFree(event, MpiEvent.SEND);
        ranks.beginSecondHalf();
        receive(source, event.get(MpiEvent.MATCH), MpiEvent.RECEIVE);
    }

    /** This and the next two return false if the event must wait for a clock. */
    private boolean sendWhenFree(Event event, long operation) {
        int cpuClock = ranks.word(RankLayout.FIRST_CPU + MpiEvent.cpu(operation));
        int nicClock = ranks.word(firstSendClock + MpiEvent.nic(operation));
        if (isPutOff(event, cpuClock, nicClock)) {
            return false;
        }
        send(event, operation, nicClock);
        callNextWaiter(event, cpuClock, nicClock);
        return true;
    }

    private boolean arriveWhenFree(Event event, long sendOperation) {
        int cpuClock = ranks.word(RankLayout.FIRST_CPU + MpiEvent.cpu(sendOperation));
        int nicClock = ranks.word(firstReceiveClock + MpiEvent.nic(sendOperation));
        if (isPutOff(event, cpuClock, nicClock)) {
            return false;
        }
        arrive(event, sendOperation, nicClock);
        callNextWaiter(event, cpuClock, nicClock);
        return true;
    }

    private boolean workWhenFree(Event event, long operation) {
        int cpuClock = ranks.word(RankLayout.FIRST_CPU + MpiEvent.cpu(operation));
        if (isPutOff(event, cpuClock, cpuClock)) {
            return false;
        }
        if (MpiEvent.kind(operation) == MpiEvent.SLEEP) {
            sleep(event, operation, ranks.nowPs());
        } else {
            compute(event, operation, ranks.nowPs());
        }
        callNextWaiter(event, cpuClock, cpuClock);
        return true;
    }

    private boolean isPutOff(Event event, int cpuClock, int nicClock) {
        long nowPs = ranks.nowPs();
        if (state.get(cpuClock) <= nowPs && state.get(nicClock) <= nowPs) {
            return false;
        }
        waiters.putOff(event, Math.max(state.get(cpuClock), state.get(nicClock)));
        return true;
    }

    private void callNextWaiter(Event event, int cpuClock, int nicClock) {
        if (waiters.anyWaiting()) {
            waiters.callNext(event, Math.max(ranks.nowPs(), Math.max(state.get(cpuClock), state.get(nicClock))));
        }
    }

    private void send(Event event, long operation, int nicClock) {
        long nowPs = ranks.nowPs();
        long sizeBytes = event.get(MpiEvent.AMOUNT);
        int peer = event.detail();
        int peerHost = placement.hostOf(peer);
        SizeCosts cost = costs.of(sizeBytes, distanceTo(peerHost));
        long cpuPs = ranks.occupyCpu(MpiEvent.cpu(operation), nowPs, cost.senderCpuPs, RankLayout.OVERHEAD_PS);
        state.set(nicClock, Time.plus(nowPs, cost.nicPs));
        long arrivalPs = Time.plus(ranks.workEndPs(nowPs, cost.departurePs), latencyPs(peer, peerHost, operation));
        countSent(event, operation, nowPs);
        ranks.create(
                peerHost, arrivalPs, peer, sizeBytes, event.get(MpiEvent.MATCH), MpiEvent.withKind(operation, MESSAGE));
        boolean eager = sizeBytes <= eagerLimitBytes && !MpiEvent.isSynchronous(operation);
        if (eager) {
            ranks.recordCompletion(cpuPs, peer, sizeBytes);
        }
        driver.signal(MpiEvent.handle(operation), nowPs, eager ? cpuPs : RankDriver.NOT_YET);
    }

    private void arrive(Event event, long sendOperation, int nicClock) {
        long nowPs = ranks.nowPs();
        long sizeBytes = event.get(MpiEvent.AMOUNT);
        int source = MpiEvent.creator(event);
        SizeCosts cost = costs.of(sizeBytes, distanceTo(placement.hostOf(source)));
        long cpuPs = ranks.occupyCpu(MpiEvent.cpu(sendOperation), nowPs, cost.receiverCpuPs, RankLayout.OVERHEAD_PS);
        state.set(nicClock, Time.plus(nowPs, cost.nicPs));
        long receive = matchOrQueue(event, cpuPs);
        if (receive != Matching.NO_RECEIVE) {
            acknowledgeIfLarge(source, sizeBytes, sendOperation);
            completeReceive(MpiEvent.handle(receive), source, sizeBytes, RankDriver.NOT_YET, cpuPs);
        }
    }

    private void receive(int source, long match, long operation) {
        int message = matchOrPost(source, match, operation);
        if (message != StatePool.NONE) {
            receiveUnexpected(message, operation);
        }
    }

    private void receiveUnexpected(int message, long operation) {
        int source = matching.source(message);
        long sizeBytes = matching.sizeBytes(message);
        long donePs = Math.max(ranks.nowPs(), matching.note(message));
        acknowledgeIfLarge(source, sizeBytes, matching.sendOperation(message));
        matching.free(message);
        completeReceive(MpiEvent.handle(operation), source, sizeBytes, ranks.nowPs(), donePs);
    }

    private void acknowledgeIfLarge(int source, long sizeBytes, long sendOperation) {
        if (sizeBytes > eagerLimitBytes || MpiEvent.isSynchronous(sendOperation)) {
            int sourceHost = placement.hostOf(source);
            long arrivalPs = Time.plus(ranks.nowPs(), latencyPs(source, sourceHost, sendOperation));
            ranks.create(sourceHost, arrivalPs, source, sizeBytes, 0, MpiEvent.withKind(sendOperation, ACK));
        }
    }

    private void acknowledge(Event event, long operation) {
        long cpuPs = ranks.raiseToNow(RankLayout.FIRST_CPU + MpiEvent.cpu(operation));
        ranks.raiseToNow(firstSendClock + MpiEvent.nic(operation));
        complete(
                MpiEvent.handle(operation),
                MpiEvent.creator(event),
                event.get(MpiEvent.AMOUNT),
                RankDriver.NOT_YET,
                cpuPs);
    }

    private SizeCosts.Distance distanceTo(int peerHost) {
        if (peerHost == ranks.host()) {
            return SizeCosts.Distance.INSIDE_NODE;
        }
        int size = network.nodesPerDomain();
        return size > 1 && placement.nodeOf(peerHost) / size == placement.nodeOf(ranks.host()) / size
                ? SizeCosts.Distance.INSIDE_DOMAIN
                : SizeCosts.Distance.ACROSS_FABRIC;
    }

    private long latencyPs(int peer, int peerHost, long operation) {
        if (peerHost == ranks.host()) {
            return network.insideLatencyPs();
        }
        if (endpoints == null) {
            return network.leastLatencyPs();
        }
        int nic = MpiEvent.nic(operation);
        return network.latencyPs(endpoints.of(ranks.rank(), nic), endpoints.of(peer, nic));
    }

    static MpiNarrator narrator() {
        return new MpiNarrator()
                .atHost(MESSAGE, Happening.ARRIVE, Place.DETAIL, Place.CREATOR)
                .atHost(ACK, Happening.SEND_DONE, Place.DETAIL, Place.CREATOR);
    }
}
