package org.rankwarp.internal.mpi.rank;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.CpuDelays;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.LimitException;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.matching.MatchQueue;

/**
 * The state of the ranks on a run of hosts, seen through the one rank that is acting: its clocks, its accounts, and the
 * events that it creates. The fields that say who acts last for one event; all else lies in the two stores.
 */
public final class RankBlock {
    /** The block's totals come before its ranks. */
    public static final int SENT_MESSAGES = 0;

    public static final int SENT_BYTES = 1;
    public static final int RECEIVED_MESSAGES = 2;
    private static final int TOTAL_WORDS = 3;

    private static final long NO_SEND = -1;
    private static final long BEFORE_START = -1;
    private static final long TIME_FACTOR = 0x9E3779B97F4A7C15L;
    private static final long PEER_FACTOR = 0xC2B2AE3D27D4EB4FL;

    private final Placement placement;
    private final RankLayout layout;
    private final int rankWords;
    private final int firstProtocolWord;
    private final int firstSlot;
    private final int slotLimit;
    private final StateStore state;
    private final StatePool pool = new StatePool();
    private final MatchQueue posted;
    private final MatchQueue unexpected;

    private @Nullable CpuDelays delays;
    private @Nullable IntFunction<@Nullable Follower> followers;
    private @Nullable Scheduler scheduler;
    private int host;
    private int rank;
    private int at;
    private long nowPs;
    private long childBornPs;
    private long childParentBornPs;
    private boolean joinsExchanges;
    private boolean booksOtherCpus = true;

    /** The time of the acting rank's newest event, if that is a send which a receive may still join. */
    private long joinableSendPs = NO_SEND;

    private @Nullable Event newest;

    public RankBlock(Placement placement, RankLayout layout, int firstHost, int hostLimit) {
        this.placement = placement;
        this.layout = layout;
        rankWords = layout.words();
        firstProtocolWord = layout.firstProtocolWord();
        firstSlot = placement.firstSlotOf(firstHost);
        slotLimit = placement.firstSlotOf(hostLimit);
        state = new StateStore(TOTAL_WORDS + (long) (slotLimit - firstSlot) * rankWords);
        posted = new MatchQueue(state, pool, true);
        unexpected = new MatchQueue(state, pool, false);
    }

    /** Before the run: makes noise and slow nodes stretch the work of all CPUs. */
    public void delayWork(@Nullable CpuDelays cpuDelays) {
        delays = cpuDelays;
    }

    /** Before the run: what the other CPUs do runs beside the rank's own time, and is no part of its accounts. */
    public void bookFirstCpuOnly() {
        booksOtherCpus = false;
    }

    /** Before the run: gives some ranks a follower. */
    public void follow(@Nullable IntFunction<@Nullable Follower> ofRank) {
        followers = ofRank;
    }

    /** The acting rank's, if it has one. */
    public @Nullable Follower follower() {
        return followers == null ? null : followers.apply(rank);
    }

    /** When the acting rank's first CPU can go on. */
    public long clockPs() {
        return Math.max(nowPs, cpuFreePs(0));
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

    /** Makes a rank act on an event. */
    public void actOn(Event event, int actingRank, Scheduler events) {
        use(events);
        rank = actingRank;
        at = addressOf(placement.slotOf(actingRank));
        host = event.lp();
        nowPs = event.timePs();
        childBornPs = nowPs;
        childParentBornPs = event.get(MpiEvent.BORN);
    }

    /** Between the two halves of an exchange: what is released from now on joins no earlier send. */
    public void beginSecondHalf() {
        joinableSendPs = NO_SEND;
    }

    /** Turns to the rank in a slot, to read it. */
    public void look(int slot) {
        rank = placement.rankInSlot(slot);
        at = addressOf(slot);
    }

    public int firstSlot() {
        return firstSlot;
    }

    public int slotLimit() {
        return slotLimit;
    }

    public Placement placement() {
        return placement;
    }

    public RankLayout layout() {
        return layout;
    }

    public StateStore state() {
        return state;
    }

    public StatePool pool() {
        return pool;
    }

    public MatchQueue posted() {
        return posted;
    }

    public MatchQueue unexpected() {
        return unexpected;
    }

    public int rank() {
        return rank;
    }

    public int host() {
        return host;
    }

    public long nowPs() {
        return nowPs;
    }

    /** The address of one of the acting rank's words. */
    public int word(int offset) {
        return at + offset;
    }

    public long cpuFreePs(int cpu) {
        return state.get(at + RankLayout.FIRST_CPU + cpu);
    }

    /** As {@link #holdCpu}, for work that takes that long on a quiet and healthy node. */
    public long occupyCpu(int cpu, long fromPs, long workPs, int account) {
        CpuDelays slowing = delays;
        if (slowing == null) {
            return holdCpu(cpu, fromPs, workPs, account);
        }
        long ownPs = account == RankLayout.COMPUTE_PS ? slowing.computationPs(placement.nodeOf(host), workPs) : workPs;
        return holdCpu(cpu, fromPs, slowing.endPs(rank, fromPs, ownPs) - fromPs, account);
    }

    /** When that much of a message's overhead is done, if the acting rank begins it then. */
    public long workEndPs(long fromPs, long workPs) {
        return delays == null ? Time.plus(fromPs, workPs) : delays.endPs(rank, fromPs, workPs);
    }

    /** Keeps a CPU busy from {@code fromPs}, books that to an account of {@link RankLayout}, and returns the end. */
    public long holdCpu(int cpu, long fromPs, long durationPs, int account) {
        long endPs = Time.plus(fromPs, durationPs);
        state.set(at + RankLayout.FIRST_CPU + cpu, endPs);
        if (cpu == 0 || booksOtherCpus) {
            state.set(at + account, Time.plusOrNever(state.get(at + account), durationPs));
        }
        return endPs;
    }

    /** Raises one of the acting rank's clocks to the present, and returns it. */
    public long raiseToNow(int offset) {
        long clockPs = Math.max(nowPs, state.get(at + offset));
        state.set(at + offset, clockPs);
        return clockPs;
    }

    /** The latest of the acting rank's CPU clocks. */
    public long endPs() {
        long endPs = 0;
        for (int cpu = 0; cpu < layout.cpuCount(); cpu++) {
            endPs = Math.max(endPs, cpuFreePs(cpu));
        }
        return endPs;
    }

    public void countSent(long sizeBytes) {
        state.add(SENT_MESSAGES, 1);
        if (state.add(SENT_BYTES, sizeBytes) < 0) {
            throw tooManyBytes();
        }
    }

    public static LimitException tooManyBytes() {
        return new LimitException("the bytes of all messages together passed their limit of 2^63");
    }

    /** Enters an operation's completion into the acting rank's digest. */
    public void recordCompletion(long timePs, int peer, long amount) {
        long facts = (state.get(at + RankLayout.DIGEST) + timePs) * TIME_FACTOR + (peer + 2L) * PEER_FACTOR + amount;
        state.set(at + RankLayout.DIGEST, CounterRandom.mix(facts));
    }

    /** Makes an operation an event at the latest of now, {@code notBeforePs} and the clocks that it needs. */
    public void release(long operation, int peer, long amount, int tag, int context, long notBeforePs) {
        long timePs = Math.max(Math.max(nowPs, notBeforePs), cpuFreePs(MpiEvent.cpu(operation)));
        if (MpiEvent.kind(operation) == MpiEvent.SEND && layout.sendClocks()) {
            timePs = Math.max(timePs, state.get(at + firstProtocolWord + MpiEvent.nic(operation)));
        }
        Follower follower = follower();
        if (follower != null) {
            follower.released(operation, peer, amount, tag, context, timePs);
        }
        long match = StateStore.pack(tag, context);
        if (operation == MpiEvent.RECEIVE && timePs == joinableSendPs) {
            Event send = Objects.requireNonNull(newest);
            if (send.get(MpiEvent.MATCH) == match) {
                send.set(MpiEvent.OPERATION, MpiEvent.operation(MpiEvent.EXCHANGE, peer, 0, 0));
                state.setLow(at + RankLayout.PROTOCOL_AND_COUNTER, createdCount() + 1);
                joinableSendPs = NO_SEND;
                return;
            }
        }
        Event event = newEvent(host, timePs, peer, amount, match, operation, 1);
        if (operation == MpiEvent.SEND && joinsExchanges) {
            joinableSendPs = timePs;
            newest = event;
        }
    }

    /** Releases a plain send and then a plain receive. */
    public void releaseExchange(int destination, long sentBytes, int source, long receivedBytes, int tag, int context) {
        long timePs = Math.max(nowPs, cpuFreePs(0));
        if (joinsExchanges && followers == null && state.get(at + firstProtocolWord) <= timePs) {
            long operation = MpiEvent.operation(MpiEvent.EXCHANGE, source, 0, 0);
            newEvent(host, timePs, destination, sentBytes, StateStore.pack(tag, context), operation, 2);
        } else {
            release(MpiEvent.SEND, destination, sentBytes, tag, context, 0);
            release(MpiEvent.RECEIVE, source, receivedBytes, tag, context, 0);
        }
    }

    /**
     * From now on, a send and a receive that are released one after the other for the same time become one
     * {@link MpiEvent#EXCHANGE}. Their keys are neighbours, so no event can come between them, and most steps of
     * collectives are such a pair.
     */
    public void joinExchanges() {
        joinsExchanges = true;
    }

    /** How many events the acting rank has created, wrapping at 2^32. */
    public int createdCount() {
        return state.low(at + RankLayout.PROTOCOL_AND_COUNTER);
    }

    /** Creates an event with the acting rank's next key. */
    public void create(int lp, long timePs, int detail, long amount, long match, long operation) {
        newEvent(lp, timePs, detail, amount, match, operation, 1);
    }

    private Event newEvent(int lp, long timePs, int detail, long amount, long match, long operation, int keys) {
        joinableSendPs = NO_SEND;
        int count = createdCount();
        state.setLow(at + RankLayout.PROTOCOL_AND_COUNTER, count + keys);
        Event event = scheduler().schedule(lp, timePs, detail);
        event.set(MpiEvent.BORN, childBornPs);
        event.set(MpiEvent.PARENT_BORN, childParentBornPs);
        event.set(MpiEvent.CREATOR, StateStore.pack(rank, count));
        MpiEvent.setPayload(event, amount, match, operation);
        return event;
    }

    public Scheduler scheduler() {
        return Objects.requireNonNull(scheduler);
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a card mark, and this one seldom changes.
    private void use(Scheduler events) {
        joinableSendPs = NO_SEND;
        if (scheduler != events) {
            scheduler = events;
        }
    }

    private int addressOf(int slot) {
        return TOTAL_WORDS + (slot - firstSlot) * rankWords;
    }
}
