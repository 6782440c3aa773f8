package org.rankwarp.internal.mpi.rank;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.state.StateStore;

/** The ranks on a run of hosts, and the events that the acting one creates. The fields last for one event. */
public final class RankBlock extends RankState {
    private static final long BEFORE_START = -1;
    private static final long NOTHING_HELD = -1;

    private final int firstSendClock;
    private final boolean sendsWaitForNic;

    private @Nullable Scheduler scheduler;
    private long childBornPs;
    private long childParentBornPs;
    private boolean holdsSends;

    // The send or exchange that is held back: the words of its event, and its place in the count of events.
    private long heldPs = NOTHING_HELD;
    private int heldPeer;
    private int heldCount;
    private long heldBytes;
    private long heldMatch;
    private long heldOperation;

    public RankBlock(Placement placement, RankLayout layout, int firstHost, int hostLimit) {
        super(placement, layout, firstHost, hostLimit);
        firstSendClock = layout.firstProtocolWord();
        sendsWaitForNic = layout.sendClocks();
    }

    /** Makes a rank act before its first event. */
    public void actAtStart(int ownHost, int slot, Scheduler events) {
        use(events);
        look(slot);
        host = ownHost;
        nowPs = 0;
        childBornPs = BEFORE_START;
        childParentBornPs = BEFORE_START;
    }

    /** Makes a rank act on an event, and returns the address of its words. */
    public int actOn(Event event, int actingRank, Scheduler events) {
        use(events);
        int address = addressOf(placement().slotOf(actingRank));
        long timePs = event.timePs();
        rank = actingRank;
        at = address;
        host = event.lp();
        nowPs = timePs;
        childBornPs = timePs;
        childParentBornPs = event.get(MpiEvent.BORN);
        return address;
    }

    /** Makes an operation an event at the latest of now, {@code notBeforePs} and the clocks that it needs. */
    public void release(long operation, int peer, long amount, int tag, int context, long notBeforePs) {
        long timePs = Math.max(Math.max(nowPs, notBeforePs), cpuFreePs(MpiEvent.cpu(operation)));
        if (MpiEvent.kind(operation) == MpiEvent.SEND && sendsWaitForNic) {
            timePs = Math.max(timePs, state.get(at + firstSendClock + MpiEvent.nic(operation)));
        }
        Follower follower = isFollowed() ? follower() : null;
        if (follower != null) {
            follower.released(operation, peer, amount, tag, context, timePs);
        }
        long match = StateStore.pack(tag, context);
        if (operation == MpiEvent.SEND && holdsSends) {
            hold(timePs, peer, amount, match, operation, takeKeys(1));
        } else if (operation == MpiEvent.RECEIVE && joinsHeldSend(timePs, match)) {
            heldOperation = exchangeWith(peer);
            takeKeys(1);
        } else {
            letGo();
            create(host, timePs, peer, amount, match, operation);
        }
    }

    /** Releases a plain send and then a plain receive. */
    public void releaseExchange(
            int destination, long sentBytes, int source, long receivedBytes, int tag, int context, long notBeforePs) {
        long timePs = Math.max(Math.max(nowPs, notBeforePs), cpuFreePs(0));
        if (holdsSends && !isFollowed() && state.get(at + firstSendClock) <= timePs) {
            hold(timePs, destination, sentBytes, StateStore.pack(tag, context), exchangeWith(source), takeKeys(2));
        } else {
            release(MpiEvent.SEND, destination, sentBytes, tag, context, notBeforePs);
            release(MpiEvent.RECEIVE, source, receivedBytes, tag, context, notBeforePs);
        }
    }

    /**
     * From now on, the newest plain send is held back, until the next release or {@link #letGo}. A receive that is
     * released straight after it for the same time joins it, as one {@link MpiEvent#EXCHANGE}: their keys are
     * neighbours, so no event can come between them. Most steps of collectives are such a pair.
     */
    public void holdSends() {
        holdsSends = true;
    }

    public boolean holdsSend() {
        return heldPs != NOTHING_HELD;
    }

    /** Schedules what is held back, if anything. It must be called before another rank acts. */
    public void letGo() {
        if (holdsSend()) {
            newEvent(host, heldPs, heldPeer, heldCount, heldBytes, heldMatch, heldOperation);
            heldPs = NOTHING_HELD;
        }
    }

    /**
     * If what is held back is an exchange that finds its clocks free, and the engine agrees, makes the rank act on it
     * without an event. The caller must then read it before anything is released.
     */
    public boolean skipToHeldExchange(long[] words) {
        long timePs = heldPs;
        if (MpiEvent.kind(heldOperation) != MpiEvent.EXCHANGE
                || words[at + RankLayout.FIRST_CPU] > timePs
                || words[at + firstSendClock] > timePs
                || !scheduler().skipTo(timePs)) {
            return false;
        }
        Event logged = scheduler().skippedEvent(heldPeer);
        if (logged != null) {
            fill(logged, heldCount, heldBytes, heldMatch, heldOperation);
        }
        heldPs = NOTHING_HELD;
        nowPs = timePs;
        childParentBornPs = childBornPs;
        childBornPs = timePs;
        return true;
    }

    public int heldDestination() {
        return heldPeer;
    }

    public int heldSource() {
        return MpiEvent.handle(heldOperation);
    }

    public long heldBytes() {
        return heldBytes;
    }

    public long heldMatch() {
        return heldMatch;
    }

    /** How many events the acting rank has created, wrapping at 2^32. */
    public int createdCount() {
        return state.low(at + RankLayout.PROTOCOL_AND_COUNTER);
    }

    /** Creates an event with the acting rank's next key. */
    public void create(int lp, long timePs, int detail, long amount, long match, long operation) {
        newEvent(lp, timePs, detail, takeKeys(1), amount, match, operation);
    }

    public Scheduler scheduler() {
        return Objects.requireNonNull(scheduler);
    }

    private boolean joinsHeldSend(long timePs, long match) {
        return timePs == heldPs
                && heldOperation == MpiEvent.SEND
                && heldMatch == match
                && heldCount + 1 == createdCount();
    }

    private static long exchangeWith(int source) {
        return MpiEvent.operation(MpiEvent.EXCHANGE, source, 0, 0);
    }

    private void hold(long timePs, int peer, long sizeBytes, long match, long operation, int count) {
        letGo();
        heldPs = timePs;
        heldPeer = peer;
        heldCount = count;
        heldBytes = sizeBytes;
        heldMatch = match;
        heldOperation = operation;
    }

    /** Returns the first of them. */
    private int takeKeys(int keys) {
        int count = createdCount();
        state.setLow(at + RankLayout.PROTOCOL_AND_COUNTER, count + keys);
        return count;
    }

    private void newEvent(int lp, long timePs, int detail, int count, long amount, long match, long operation) {
        fill(scheduler().schedule(lp, timePs, detail), count, amount, match, operation);
    }

    private void fill(Event event, int count, long amount, long match, long operation) {
        // With the outermost words first, the compiler checks no other bounds.
        event.set(MpiEvent.OPERATION, operation);
        event.set(MpiEvent.BORN, childBornPs);
        event.set(MpiEvent.PARENT_BORN, childParentBornPs);
        event.set(MpiEvent.CREATOR, StateStore.pack(rank, count));
        event.set(MpiEvent.AMOUNT, amount);
        event.set(MpiEvent.MATCH, match);
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a card mark, and this one seldom changes.
    private void use(Scheduler events) {
        heldPs = NOTHING_HELD;
        if (scheduler != events) {
            scheduler = events;
        }
    }
}
