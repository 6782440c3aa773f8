package org.rankwarp.internal.mpi.protocol.posting;

import static org.rankwarp.internal.mpi.protocol.posting.Messages.CREATOR;
import static org.rankwarp.internal.mpi.protocol.posting.Messages.DELIVERED;
import static org.rankwarp.internal.mpi.protocol.posting.Messages.KNOWN_PS;
import static org.rankwarp.internal.mpi.protocol.posting.Messages.RECEIVER;
import static org.rankwarp.internal.mpi.protocol.posting.Messages.RECEIVE_OPERATION;
import static org.rankwarp.internal.mpi.protocol.posting.Messages.SEND_OPERATION;
import static org.rankwarp.internal.mpi.protocol.posting.Messages.SIZE_BYTES;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.TimeQueue;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.node.PostingRules;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.GlobalStep;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.checkpoint.SavedProtocol;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.protocol.Matching;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/** Matches sends and receives in the order of posting, lets transfers wait out their latency, and runs the network. */
final class PostingStep implements GlobalStep, TransferNetwork.Deliveries {
    private static final int NO_MESSAGE = -1;

    private final TransferNetwork network;
    private final Router router;
    private final Placement placement;
    private final PostingRules rules;
    private final long lookaheadPs;
    private final RankBlock queues;
    private final Matching matching;
    private final Messages messages = new Messages();
    private final TimeQueue inLatency = new TimeQueue();
    private @Nullable Scheduler scheduler;
    private long reachedPs = -1;

    PostingStep(TransferNetwork network, Placement placement, PostingRules rules, long lookaheadPs) {
        this.network = network;
        this.router = network.router();
        this.placement = placement;
        this.rules = rules;
        this.lookaheadPs = lookaheadPs;
        queues = new RankBlock(placement, new RankLayout(0, 0, 0, false), 0, placement.hostCount());
        matching = new Matching(queues);
    }

    RankBlock queues() {
        return queues;
    }

    SavedProtocol saved() {
        return new SavedPostingStep(queues, messages, inLatency, network);
    }

    @Override
    public long nextTimePs() {
        return Math.min(inLatency.earliestPs(), network.nextTimePs());
    }

    @Override
    public void handle(Event event, Scheduler events) {
        if (event.timePs() > reachedPs) {
            runBefore(event.timePs(), events);
        }
        scheduler = events;
        int starting = switch (MpiEvent.kind(event.get(MpiEvent.OPERATION))) {
            case MpiEvent.SEND -> postSend(event);
            case MpiEvent.RECEIVE -> postReceive(event);
            default -> {
                answerProbe(event);
                yield NO_MESSAGE;
            }
        };
        if (starting != NO_MESSAGE) {
            startTransfer(starting, event);
        }
    }

    @Override
    public void runBefore(long endPs, Scheduler events) {
        scheduler = events;
        reachedPs = endPs;
        for (long timePs = inLatency.earliestPs(); timePs < endPs; timePs = inLatency.earliestPs()) {
            network.runBefore(timePs, this);
            int message = inLatency.first();
            inLatency.remove(message);
            network.start(
                    timePs,
                    sourceNode(message),
                    destinationNode(message),
                    messages.get(message, SIZE_BYTES),
                    message,
                    0,
                    0);
        }
        network.runBefore(endPs, this);
    }

    @Override
    public void deliver(long timePs, long sizeBytes, long first, long second, long third) {
        int message = (int) first;
        if (sizeBytes >= rules.detachedBelowBytes() || isSynchronous(message)) {
            long done = MpiEvent.withKind(messages.get(message, SEND_OPERATION), PostingEvents.SEND_DONE);
            answer(sender(message), timePs, messages.get(message, CREATOR), sizeBytes, receiver(message), done);
        }
        if (messages.get(message, RECEIVE_OPERATION) == Matching.NO_RECEIVE) {
            messages.setReceive(message, DELIVERED);
        } else {
            finishReceive(message, timePs);
        }
    }

    /** Like {@link #postReceive}, it returns the message whose transfer now starts, if any. */
    private int postSend(Event send) {
        long sizeBytes = send.get(MpiEvent.AMOUNT);
        int message = messages.create(
                send.get(MpiEvent.CREATOR), send.detail(), sizeBytes, send.timePs(), send.get(MpiEvent.OPERATION));
        queues.look(placement.slotOf(send.detail()));
        long receive = matching.matchOrQueue(send, message);
        messages.setReceive(message, receive);
        long match = send.get(MpiEvent.MATCH);
        if ((int) match == RankDriver.ANNOUNCED) {
            answer(
                    send.detail(),
                    send.timePs(),
                    send.get(MpiEvent.CREATOR),
                    MpiEvent.high(match),
                    MpiEvent.creator(send),
                    PostingEvents.ANNOUNCEMENT);
        }
        if (matching.answeredProbe() != Matching.NO_RECEIVE) {
            long operation = MpiEvent.withKind(matching.answeredProbe(), PostingEvents.PROBE_ANSWER);
            answer(send.detail(), send.timePs(), send.get(MpiEvent.CREATOR), sizeBytes, 0, operation);
        }
        return receive != Matching.NO_RECEIVE || startsEarly(message) ? message : NO_MESSAGE;
    }

    private int postReceive(Event receive) {
        queues.look(placement.slotOf(MpiEvent.creator(receive)));
        int entry = matching.matchOrPost(receive);
        if (entry == StatePool.NONE) {
            return NO_MESSAGE;
        }
        int message = (int) matching.note(entry);
        matching.free(entry);
        boolean delivered = messages.get(message, RECEIVE_OPERATION) == DELIVERED;
        messages.setReceive(message, receive.get(MpiEvent.OPERATION));
        if (delivered) {
            finishReceive(message, receive.timePs());
        }
        return delivered || startsEarly(message) ? NO_MESSAGE : message;
    }

    private void answerProbe(Event probe) {
        int rank = MpiEvent.creator(probe);
        queues.look(placement.slotOf(rank));
        long operation = MpiEvent.withKind(probe.get(MpiEvent.OPERATION), PostingEvents.PROBE_ANSWER);
        long sizeBytes = matching.probe(probe);
        if (Matching.isAnswer(probe.get(MpiEvent.OPERATION), sizeBytes)) {
            answer(rank, probe.timePs(), probe.get(MpiEvent.CREATOR), sizeBytes, 0, operation);
        }
    }

    private boolean startsEarly(int message) {
        return messages.get(message, SIZE_BYTES) < rules.earlyStartBelowBytes() && !isSynchronous(message);
    }

    private boolean isSynchronous(int message) {
        return MpiEvent.isSynchronous(messages.get(message, SEND_OPERATION));
    }

    /** The latency counts from the posting, which was one lookahead ago. A latency of 0 therefore takes 1 ps. */
    private void startTransfer(int message, Event posting) {
        long nowPs = posting.timePs();
        // A receive that answers an announcement at once was posted before the send, and is only known later.
        boolean answers = (int) posting.get(MpiEvent.MATCH) == RankDriver.ANNOUNCED
                && nowPs - messages.get(message, KNOWN_PS) == lookaheadPs;
        long latePs = answers ? lookaheadPs : 0;
        long routePs = router.latencyPs(sourceNode(message), destinationNode(message));
        long latencyPs = router.transferShape().latencyPs(routePs, messages.get(message, SIZE_BYTES));
        if (Math.max(1, latencyPs) < lookaheadPs) {
            throw new IllegalStateException("a route of " + latencyPs + " ps is shorter than the lookahead");
        }
        inLatency.add(Time.plus(nowPs, Math.max(0, latencyPs - lookaheadPs - latePs)), message);
    }

    private void finishReceive(int message, long timePs) {
        long creator = messages.get(message, CREATOR);
        long done = MpiEvent.withKind(messages.get(message, RECEIVE_OPERATION), PostingEvents.RECEIVE_DONE)
                | (messages.get(message, SEND_OPERATION) & MpiEvent.SYNCHRONOUS);
        answer(receiver(message), timePs, creator, messages.get(message, SIZE_BYTES), MpiEvent.high(creator), done);
        messages.free(message);
    }

    /** Answers come before the events that ranks create, so that a test in the same instant sees them. */
    private void answer(int rank, long timePs, long creator, long amount, int otherRank, long operation) {
        Event event = Objects.requireNonNull(scheduler).schedule(placement.hostOf(rank), timePs, rank);
        event.set(MpiEvent.BORN, Long.MIN_VALUE);
        event.set(MpiEvent.PARENT_BORN, MpiEvent.kind(operation));
        event.set(MpiEvent.CREATOR, creator);
        MpiEvent.setPayload(event, amount, otherRank, operation);
    }

    private int sender(int message) {
        return MpiEvent.high(messages.get(message, CREATOR));
    }

    private int receiver(int message) {
        return (int) messages.get(message, RECEIVER);
    }

    private int sourceNode(int message) {
        return placement.nodeOf(placement.hostOf(sender(message)));
    }

    private int destinationNode(int message) {
        return placement.nodeOf(placement.hostOf(receiver(message)));
    }
}
