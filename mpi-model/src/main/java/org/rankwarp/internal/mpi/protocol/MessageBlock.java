package org.rankwarp.internal.mpi.protocol;

import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.checkpoint.EventCodec;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.rank.Follower;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/** A block of hosts under a {@link Protocol}, with what all protocols do alike. */
public abstract class MessageBlock implements LpBlock {
    private static final int WARMED_LINES_PER_EVENT = 16;

    protected final RankBlock ranks;
    protected final StateStore state;
    protected final StatePool pool;
    protected final Placement placement;
    protected final RankDriver driver;
    protected final Matching matching;

    protected MessageBlock(RankBlock ranks, RankDriver driver) {
        this.ranks = ranks;
        this.state = ranks.state();
        this.pool = ranks.pool();
        this.placement = ranks.placement();
        this.driver = driver;
        this.matching = new Matching(ranks);
    }

    public final RankBlock ranks() {
        return ranks;
    }

    public final RankDriver driver() {
        return driver;
    }

    /** The protocol's part of this block in a checkpoint. */
    public abstract SavedPart saved(EventCodec codec);

    @Override
    public final void start(int host, Scheduler scheduler) {
        int slotLimit = placement.firstSlotOf(host + 1);
        for (int slot = placement.firstSlotOf(host); slot < slotLimit; slot++) {
            ranks.actAtStart(host, slot, scheduler);
            driver.start();
            endStart(slot == slotLimit - 1);
        }
    }

    /** The ranks' own words are visited in order, which the processor foresees, but the pool is not. */
    @Override
    public final void warm(int eventCount) {
        pool.warm((long) eventCount * WARMED_LINES_PER_EVENT);
    }

    /** After a rank has released its first operations. */
    protected void endStart(boolean isLastOfHost) {}

    /** Counts a send that has occupied its CPU from that time. */
    protected final void countSent(Event send, long operation, long startPs) {
        countSent(operation, send.detail(), send.get(MpiEvent.AMOUNT), send.get(MpiEvent.MATCH), startPs);
    }

    protected final void countSent(long operation, int peer, long sizeBytes, long match, long startPs) {
        ranks.countSent(sizeBytes);
        Follower follower = ranks.isFollowed() ? ranks.follower() : null;
        if (follower != null) {
            follower.sent(operation, peer, sizeBytes, match, startPs, ranks.cpuFreePs(MpiEvent.cpu(operation)));
        }
    }

    /** Runs a computation from that time. */
    protected final void compute(Event event, long operation, long startPs) {
        long durationPs = event.get(MpiEvent.AMOUNT);
        long endPs = ranks.occupyCpu(MpiEvent.cpu(operation), startPs, durationPs, RankLayout.COMPUTE_PS);
        ranks.recordCompletion(endPs, Entry.ANY, durationPs);
        driver.signal(MpiEvent.handle(operation), startPs, endPs);
    }

    /** Runs a sleep from that time. */
    protected final void sleep(Event event, long operation, long startPs) {
        long endPs = Time.plus(startPs, event.get(MpiEvent.AMOUNT));
        state.set(ranks.word(RankLayout.FIRST_CPU + MpiEvent.cpu(operation)), endPs);
        driver.signal(MpiEvent.handle(operation), startPs, endPs);
    }

    /** Answers a probe from the rank's unexpected messages. */
    protected final void probe(Event event, long operation) {
        long sizeBytes = matching.probe(event);
        if (Matching.isAnswer(operation, sizeBytes)) {
            driver.probed(MpiEvent.handle(operation), sizeBytes);
        }
    }

    /** As {@link Matching#matchOrQueue}, and answers a probe that waited for the message. */
    protected final long matchOrQueue(Event message, long note) {
        long receive = matching.matchOrQueue(message, note);
        if (matching.answeredProbe() != Matching.NO_RECEIVE) {
            driver.probed(MpiEvent.handle(matching.answeredProbe()), message.get(MpiEvent.AMOUNT));
        }
        long match = message.get(MpiEvent.MATCH);
        if ((int) match == RankDriver.ANNOUNCED) {
            driver.announced(MpiEvent.creator(message), MpiEvent.high(match));
        }
        return receive;
    }

    /** As {@link Matching#matchOrPost}, and signals the start of a receive that it posts. */
    protected final int matchOrPost(Event receive, long operation) {
        return matchOrPost(receive.detail(), receive.get(MpiEvent.MATCH), operation);
    }

    protected final int matchOrPost(int source, long match, long operation) {
        int message = matching.matchOrPost(source, match, operation, ranks.nowPs());
        if (message == StatePool.NONE) {
            driver.signal(MpiEvent.handle(operation), ranks.nowPs(), RankDriver.NOT_YET);
        }
        return message;
    }

    /** When a CPU can start work that is ready now, if it serves its work in order. */
    protected final long cpuStartPs(int cpu) {
        return Math.max(ranks.nowPs(), ranks.cpuFreePs(cpu));
    }

    protected final void completeReceive(int handle, int source, long sizeBytes, long startedPs, long donePs) {
        countReceived(handle, source, sizeBytes);
        complete(handle, source, sizeBytes, startedPs, donePs);
    }

    protected final void countReceived(int handle, int source, long sizeBytes) {
        state.add(RankBlock.RECEIVED_MESSAGES, 1);
        driver.received(handle, source, sizeBytes);
    }

    protected final void complete(int handle, int peer, long sizeBytes, long startedPs, long donePs) {
        ranks.recordCompletion(donePs, peer, sizeBytes);
        driver.signal(handle, startedPs, donePs);
    }
}
