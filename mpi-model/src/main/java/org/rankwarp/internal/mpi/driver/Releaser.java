package org.rankwarp.internal.mpi.driver;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.kernel.checkpoint.Totals;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.collective.ScheduleStep;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.CursorProgram.Site;
import org.rankwarp.internal.mpi.program.Messages;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;

/** Releases the operations of one step of a cursor, and adds its messages to the block's totals for its account. */
final class Releaser implements Messages, ScheduleStep {
    static final int CALLS = 0;
    static final int MESSAGES = 1;
    static final int BYTES = 2;

    /** The computation of many ranks overflows a long, so the high and the low halves are summed apart. */
    static final int COMPUTE_HIGHS = 3;

    static final int COMPUTE_LOWS = 4;
    private static final int TOTALS_PER_ACCOUNT = 5;

    private final RankBlock ranks;
    private final StatePool pool;
    private final ByteCost reduction;
    private final boolean reducesFreely;
    private final int totals;

    // These hold while one step is released.
    private @Nullable CollectiveCall call;
    private int accountTotals;
    private int context;
    private int collectiveTag;
    private long handleAndCpu;
    private long sendKind;
    private long receiveKind;
    private long notBeforePs;
    private int released;

    Releaser(RankBlock ranks, ByteCost reduction, int accountCount) {
        this.ranks = ranks;
        this.pool = ranks.pool();
        this.reduction = reduction;
        this.reducesFreely = reduction.isFree();
        this.totals = pool.allocateZeroed(accountCount * TOTALS_PER_ACCOUNT);
    }

    void countCall(Site site) {
        pool.add(totals + site.account() * TOTALS_PER_ACCOUNT + CALLS, 1);
    }

    /** Only after the run. */
    long total(int account, int which) {
        return pool.get(totals + account * TOTALS_PER_ACCOUNT + which);
    }

    Totals totalsOf(int account) {
        int at = totals + account * TOTALS_PER_ACCOUNT;
        return new Totals(pool, at + CALLS, at + MESSAGES, at + BYTES, at + COMPUTE_HIGHS, at + COMPUTE_LOWS);
    }

    void begin(Site site, int handle, int cpu, long earliestPs) {
        accountTotals = totals + site.account() * TOTALS_PER_ACCOUNT;
        context = site.context();
        handleAndCpu = MpiEvent.operation(0, handle, cpu, 0);
        sendKind = MpiEvent.SEND;
        receiveKind = MpiEvent.RECEIVE;
        notBeforePs = earliestPs;
        released = 0;
    }

    /** Until the next step begins, a receive is a blocking probe. */
    void probeInstead() {
        receiveKind = MpiEvent.PROBE | MpiEvent.BLOCKING;
    }

    /** Until the next step begins, a send to a peer is synchronous. */
    void sendSynchronously() {
        sendKind = MpiEvent.SEND | MpiEvent.SYNCHRONOUS;
    }

    /** How many operations have been released since the step began. */
    int released() {
        return released;
    }

    /** Releases the collective's next step that is not empty, if there is one, and returns the index after it. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs a card mark, and this one seldom changes.
    int advance(CollectiveCall collective, int callNumber, int firstIndex) {
        if (call != collective) {
            call = collective;
        }
        collectiveTag = callNumber & Integer.MAX_VALUE;
        Schedule schedule = collective.schedule(ranks.rank());
        int member = collective.memberOf(ranks.rank());
        int stepCount = schedule.stepCount(member);
        int index = reducesFreely ? schedule.skipReduction(member, firstIndex) : firstIndex;
        while (released == 0 && index < stepCount) {
            schedule.describeStep(member, index++, this);
        }
        return index;
    }

    /** A computation of the program's own. */
    void work(long durationPs) {
        pool.add(accountTotals + COMPUTE_HIGHS, durationPs >>> Integer.SIZE);
        pool.add(accountTotals + COMPUTE_LOWS, Integer.toUnsignedLong((int) durationPs));
        compute(durationPs);
    }

    private void compute(long durationPs) {
        if (durationPs > 0) {
            release(MpiEvent.COMPUTE, Entry.ANY, durationPs, 0);
        }
    }

    @Override
    public void send(int peer, long sizeBytes, int tag) {
        releaseSend(sendKind, peer, sizeBytes, tag);
    }

    @Override
    public void send(int member, long sizeBytes) {
        releaseSend(MpiEvent.SEND, rankOf(member), sizeBytes, collectiveTag);
    }

    @Override
    public void sendBlocking(int member, long sizeBytes) {
        releaseSend(MpiEvent.SEND | MpiEvent.BLOCKING, rankOf(member), sizeBytes, collectiveTag);
    }

    @Override
    public void receive(int peer, long sizeBytes, int tag) {
        release(receiveKind, peer, sizeBytes, tag);
    }

    @Override
    public void receive(int member, long sizeBytes) {
        release(MpiEvent.RECEIVE, rankOf(member), sizeBytes, collectiveTag);
    }

    @Override
    public void exchange(int destination, long sentBytes, int source, long receivedBytes) {
        if (handleAndCpu != 0) {
            ScheduleStep.super.exchange(destination, sentBytes, source, receivedBytes);
            return;
        }
        countSend(sentBytes);
        released += 2;
        ranks.releaseExchange(
                rankOf(destination), sentBytes, rankOf(source), receivedBytes, collectiveTag, context, notBeforePs);
    }

    @Override
    public void reduce(long sizeBytes) {
        compute(reduction.timePs(sizeBytes));
    }

    @SuppressWarnings("NullAway") // Only a collective names members.
    private int rankOf(int member) {
        return call.rankOf(ranks.rank(), member);
    }

    private void releaseSend(long kind, int peer, long sizeBytes, int tag) {
        countSend(sizeBytes);
        release(kind, peer, sizeBytes, tag);
    }

    private void countSend(long sizeBytes) {
        pool.add(accountTotals + MESSAGES, 1);
        pool.add(accountTotals + BYTES, sizeBytes);
    }

    private void release(long kind, int peer, long amount, int tag) {
        released++;
        ranks.release(kind | handleAndCpu, peer, amount, tag, context, notBeforePs);
    }
}
