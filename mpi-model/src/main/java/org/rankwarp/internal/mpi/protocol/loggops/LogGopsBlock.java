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
import org.rankwarp.internal.mpi.matching.LoneReceive;
import org.rankwarp.internal.mpi.narration.Happening;
import org.rankwarp.internal.mpi.narration.MpiNarrator;
import org.rankwarp.internal.mpi.protocol.Endpoints;
import org.rankwarp.internal.mpi.protocol.Matching;
import org.rankwarp.internal.mpi.protocol.MessageBlock;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;
import org.rankwarp.internal.mpi.rank.RankState;

/**
 * The events of LogGOPS. A rank has a clock for each CPU, and one for sending and one for receiving on each NIC. As the
 * hottest handler of all, it works on the acting rank's {@code words} directly, which begin at {@code at}.
 */
final class LogGopsBlock extends MessageBlock {
    static final int MESSAGE = MpiEvent.FIRST_PROTOCOL_KIND;
    static final int ACK = MESSAGE + 1;

    private final SizeCosts costs;
    private final Waiters waiters;
    private final long eagerLimitBytes;
    private final int firstSendClock;
    private final int firstReceiveClock;
    private final int editedWords;

    /** Without noise or followers, a message is only a few sums. */
    private final boolean isPlain;

    LogGopsBlock(RankBlock ranks, RankDriver driver, LogGopsNetwork network, @Nullable Endpoints endpoints) {
        super(ranks, driver);
        ranks.holdSends();
        costs = new SizeCosts(network, placement, endpoints);
        waiters = new Waiters(ranks);
        eagerLimitBytes = network.eagerLimitBytes();
        firstSendClock = ranks.layout().firstProtocolWord();
        firstReceiveClock = firstSendClock + ranks.layout().nicCount();
        editedWords = firstReceiveClock + ranks.layout().nicCount();
        isPlain = ranks.isPlain();
    }

    @Override
    public boolean handle(Event event, Scheduler scheduler) {
        long operation = event.get(MpiEvent.OPERATION);
        int kind = MpiEvent.kind(operation);
        int at = ranks.actOn(event, kind < MESSAGE ? MpiEvent.creator(event) : event.detail(), scheduler);
        long[] words = state.edit(at, editedWords);
        boolean counts =
                kind == MESSAGE ? arriveWhenFree(event, operation, words, at) : handleOwn(event, operation, words, at);
        if (ranks.holdsSend()) {
            runHeld(words, at);
        }
        return counts;
    }

    @Override
    protected void endStart(boolean isLastOfHost) {
        if (isLastOfHost && ranks.holdsSend()) {
            runHeld(state.edit(ranks.word(0), editedWords), ranks.word(0));
        }
        ranks.letGo();
    }

    @Override
    public SavedPart saved(EventCodec codec) {
        return new SavedLogGops(ranks, waiters, codec);
    }

    /** This and the methods that run "when free" return false if the event must wait for a clock. */
    private boolean handleOwn(Event event, long operation, long[] words, int at) {
        switch (MpiEvent.kind(operation)) {
            case MpiEvent.SEND -> {
                return sendWhenFree(
                        event, operation == MpiEvent.SEND_OF_EXCHANGE ? MpiEvent.SEND : operation, words, at);
            }
            case MpiEvent.EXCHANGE -> {
                // The record serves as the send, if that must wait.
                event.set(MpiEvent.OPERATION, MpiEvent.SEND_OF_EXCHANGE);
                sendWhenFree(event, MpiEvent.SEND, words, at);
                endExchange(MpiEvent.handle(operation), event.get(MpiEvent.MATCH), words, at);
            }
            case MpiEvent.RECEIVE -> receive(event.detail(), event.get(MpiEvent.MATCH), operation, words, at);
            case ACK -> acknowledge(event, operation);
            case MpiEvent.PROBE -> probe(event, operation);
            default -> {
                return workWhenFree(event, operation, words, at);
            }
        }
        return true;
    }

    /** A rank that goes from step to step of a collective needs no event between them, unless another is due. */
    private void runHeld(long[] words, int at) {
        if (ranks.skipToHeldExchange(words)) {
            int source = ranks.heldSource();
            long match = ranks.heldMatch();
            send(MpiEvent.SEND, ranks.heldDestination(), ranks.heldBytes(), match, words, at);
            endExchange(source, match, words, at);
        }
        ranks.letGo();
    }

    private void endExchange(int source, long match, long[] words, int at) {
        ranks.letGo();
        receive(source, match, MpiEvent.RECEIVE, words, at);
    }

    private boolean sendWhenFree(Event event, long operation, long[] words, int at) {
        int cpuClock = at + RankLayout.FIRST_CPU + MpiEvent.cpu(operation);
        int nicClock = at + firstSendClock + MpiEvent.nic(operation);
        if (isPutOff(event, words[cpuClock], words[nicClock])) {
            return false;
        }
        send(operation, event.detail(), event.get(MpiEvent.AMOUNT), event.get(MpiEvent.MATCH), words, at);
        callNextWaiter(event, words, at, cpuClock, nicClock);
        return true;
    }

    private boolean arriveWhenFree(Event event, long sendOperation, long[] words, int at) {
        int cpuClock = at + RankLayout.FIRST_CPU + MpiEvent.cpu(sendOperation);
        int nicClock = at + firstReceiveClock + MpiEvent.nic(sendOperation);
        if (isPutOff(event, words[cpuClock], words[nicClock])) {
            return false;
        }
        arrive(event, sendOperation, words, at, nicClock);
        callNextWaiter(event, words, at, cpuClock, nicClock);
        return true;
    }

    private boolean workWhenFree(Event event, long operation, long[] words, int at) {
        int cpuClock = at + RankLayout.FIRST_CPU + MpiEvent.cpu(operation);
        if (isPutOff(event, words[cpuClock], 0)) {
            return false;
        }
        if (MpiEvent.kind(operation) == MpiEvent.SLEEP) {
            sleep(event, operation, event.timePs());
        } else {
            compute(event, operation, event.timePs());
        }
        callNextWaiter(event, words, at, cpuClock, cpuClock);
        return true;
    }

    private boolean isPutOff(Event event, long cpuFreePs, long nicFreePs) {
        if (cpuFreePs <= event.timePs() && nicFreePs <= event.timePs()) {
            return false;
        }
        waiters.putOff(event, Math.max(cpuFreePs, nicFreePs));
        return true;
    }

    private void callNextWaiter(Event event, long[] words, int at, int cpuClock, int nicClock) {
        if (Waiters.anyWaiting(words, at)) {
            waiters.callNext(event, Math.max(event.timePs(), Math.max(words[cpuClock], words[nicClock])));
        }
    }

    private void send(long operation, int peer, long sizeBytes, long match, long[] words, int at) {
        long nowPs = ranks.nowPs();
        int peerHost = placement.hostOf(peer);
        SizeCosts cost = costs.of(sizeBytes, ranks.host(), peerHost);
        long cpuPs = occupyCpu(operation, nowPs, cost.senderCpuPs, words, at);
        words[at + firstSendClock + MpiEvent.nic(operation)] = Time.plus(nowPs, cost.nicPs);
        long departurePs = ranks.workEndPs(nowPs, cost.departurePs);
        long arrivalPs = Time.plus(departurePs, cost.latencyPs(ranks.rank(), peer, MpiEvent.nic(operation)));
        countSent(operation, peer, sizeBytes, match, nowPs);
        long donePs = RankDriver.NOT_YET;
        if (isEager(sizeBytes, operation)) {
            donePs = cpuPs;
            recordCompletion(cpuPs, peer, sizeBytes, words, at);
        }
        ranks.create(peerHost, arrivalPs, peer, sizeBytes, match, MpiEvent.withKind(operation, MESSAGE));
        driver.signal(MpiEvent.handle(operation), nowPs, donePs);
    }

    private void arrive(Event event, long sendOperation, long[] words, int at, int nicClock) {
        long nowPs = event.timePs();
        long sizeBytes = event.get(MpiEvent.AMOUNT);
        long match = event.get(MpiEvent.MATCH);
        int source = MpiEvent.creator(event);
        SizeCosts cost = costs.of(sizeBytes, event.lp(), placement.hostOf(source));
        long cpuPs = occupyCpu(sendOperation, nowPs, cost.receiverCpuPs, words, at);
        words[nicClock] = Time.plus(nowPs, cost.nicPs);
        long queues = words[at + RankLayout.QUEUES];
        int handle;
        if (isPlain && LoneReceive.awaits(queues, (int) match, source, MpiEvent.high(match))) {
            words[at + RankLayout.QUEUES] = 0;
            handle = LoneReceive.handle(queues);
        } else {
            long receive = matchOrQueue(event, cpuPs);
            if (receive == Matching.NO_RECEIVE) {
                return;
            }
            handle = MpiEvent.handle(receive);
        }
        acknowledgeUnlessEager(source, sizeBytes, sendOperation);
        countReceived(handle, source, sizeBytes);
        recordCompletion(cpuPs, source, sizeBytes, words, at);
        driver.signal(handle, RankDriver.NOT_YET, cpuPs);
    }

    private void receive(int source, long match, long operation, long[] words, int at) {
        long lone = Matching.loneReceive(words[at + RankLayout.QUEUES], source, match, operation);
        if (lone != LoneReceive.DOES_NOT_FIT) {
            words[at + RankLayout.QUEUES] = lone;
            driver.signal(MpiEvent.handle(operation), ranks.nowPs(), RankDriver.NOT_YET);
            return;
        }
        int message = matchOrPost(source, match, operation);
        if (message != StatePool.NONE) {
            receiveUnexpected(message, operation);
        }
    }

    private void receiveUnexpected(int message, long operation) {
        int source = matching.source(message);
        long sizeBytes = matching.sizeBytes(message);
        long donePs = Math.max(ranks.nowPs(), matching.note(message));
        acknowledgeUnlessEager(source, sizeBytes, matching.sendOperation(message));
        matching.free(message);
        completeReceive(MpiEvent.handle(operation), source, sizeBytes, ranks.nowPs(), donePs);
    }

    private boolean isEager(long sizeBytes, long sendOperation) {
        return sizeBytes <= eagerLimitBytes && !MpiEvent.isSynchronous(sendOperation);
    }

    private void acknowledgeUnlessEager(int source, long sizeBytes, long sendOperation) {
        if (!isEager(sizeBytes, sendOperation)) {
            int sourceHost = placement.hostOf(source);
            long latencyPs = costs.of(sizeBytes, ranks.host(), sourceHost)
                    .latencyPs(ranks.rank(), source, MpiEvent.nic(sendOperation));
            long arrivalPs = Time.plus(ranks.nowPs(), latencyPs);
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

    private long occupyCpu(long operation, long nowPs, long overheadPs, long[] words, int at) {
        int cpu = MpiEvent.cpu(operation);
        if (!isPlain || cpu != 0) {
            return ranks.occupyCpu(cpu, nowPs, overheadPs, RankLayout.OVERHEAD_PS);
        }
        long endPs = Time.plus(nowPs, overheadPs);
        words[at + RankLayout.FIRST_CPU] = endPs;
        words[at + RankLayout.OVERHEAD_PS] = Time.plusOrNever(words[at + RankLayout.OVERHEAD_PS], overheadPs);
        return endPs;
    }

    private static void recordCompletion(long timePs, int peer, long sizeBytes, long[] words, int at) {
        words[at + RankLayout.DIGEST] = RankState.digestAfter(words[at + RankLayout.DIGEST], timePs, peer, sizeBytes);
    }

    static MpiNarrator narrator() {
        return new MpiNarrator()
                .atHost(MESSAGE, Happening.ARRIVE, MpiNarrator.Place.DETAIL, MpiNarrator.Place.CREATOR)
                .atHost(ACK, Happening.SEND_DONE, MpiNarrator.Place.DETAIL, MpiNarrator.Place.CREATOR);
    }
}
