package org.rankwarp.internal.mpi.rank;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.CpuDelays;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.LimitException;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.matching.MatchQueue;

/**
 * The state of the ranks on a run of hosts, seen through the one rank that is acting: its clocks, its accounts and its
 * queues. The fields that say who acts last for one event; all else lies in the two stores.
 */
public abstract sealed class RankState permits RankBlock {
    /** The block's totals come before its ranks. */
    public static final int SENT_MESSAGES = 0;

    public static final int SENT_BYTES = 1;
    public static final int RECEIVED_MESSAGES = 2;
    private static final int TOTAL_WORDS = 3;

    private static final long TIME_FACTOR = 0x9E3779B97F4A7C15L;
    private static final long PEER_FACTOR = 0xC2B2AE3D27D4EB4FL;

    private final Placement placement;
    private final RankLayout layout;
    private final int rankWords;
    private final int firstSlot;
    private final int slotLimit;
    final StateStore state;
    private final StatePool pool = new StatePool();
    private final MatchQueue posted;
    private final MatchQueue unexpected;

    private @Nullable CpuDelays delays;
    private @Nullable IntFunction<@Nullable Follower> followers;
    private boolean booksOtherCpus = true;

    int host;
    int rank;
    int at;
    long nowPs;

    RankState(Placement placement, RankLayout layout, int firstHost, int hostLimit) {
        this.placement = placement;
        this.layout = layout;
        rankWords = layout.words();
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

    /** Whether any rank has a follower. Hot paths ask first: the JIT inlines no call that names an unloaded class. */
    public boolean isFollowed() {
        return followers != null;
    }

    /** The acting rank's, if it has one. */
    public @Nullable Follower follower() {
        return followers == null ? null : followers.apply(rank);
    }

    /** When the acting rank's first CPU can go on. */
    public long clockPs() {
        return Math.max(nowPs, cpuFreePs(0));
    }

    /** Whether all CPUs work undisturbed, and nobody follows a rank. */
    public boolean isPlain() {
        return delays == null && followers == null;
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
        state.set(at + RankLayout.DIGEST, digestAfter(state.get(at + RankLayout.DIGEST), timePs, peer, amount));
    }

    public static long digestAfter(long digest, long timePs, int peer, long amount) {
        return CounterRandom.mix((digest + timePs) * TIME_FACTOR + (peer + 2L) * PEER_FACTOR + amount);
    }

    final int addressOf(int slot) {
        return TOTAL_WORDS + (slot - firstSlot) * rankWords;
    }
}
