package org.rankwarp.internal.mpi.protocol;

import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/** A block of hosts under a {@link Protocol}. It holds what protocols share: starting ranks, and the queues' entries. */
public abstract class MessageBlock implements LpBlock {
    /** In a posted receive and an unexpected message alike: its {@link MpiEvent#OPERATION} word. */
    protected static final int ENTRY_OPERATION = Entry.HEAD_WORDS;

    protected static final int POSTED_WORDS = ENTRY_OPERATION + 1;

    /** In an unexpected message: its size, and a word for the protocol. */
    public static final int UNEXPECTED_BYTES = ENTRY_OPERATION + 1;

    protected static final int UNEXPECTED_NOTE = UNEXPECTED_BYTES + 1;
    protected static final int UNEXPECTED_WORDS = UNEXPECTED_NOTE + 1;

    /** For a receive that is not there. No operation has this word. */
    protected static final long NO_RECEIVE = -1;

    protected final RankBlock ranks;
    protected final StateStore state;
    protected final StatePool pool;
    protected final Placement placement;
    protected final RankDriver driver;

    protected MessageBlock(RankBlock ranks, RankDriver driver) {
        this.ranks = ranks;
        this.state = ranks.state();
        this.pool = ranks.pool();
        this.placement = ranks.placement();
        this.driver = driver;
    }

    public final RankBlock ranks() {
        return ranks;
    }

    public final RankDriver driver() {
        return driver;
    }

    @Override
    public final void start(int host, Scheduler scheduler) {
        int slotLimit = placement.firstSlotOf(host + 1);
        for (int slot = placement.firstSlotOf(host); slot < slotLimit; slot++) {
            ranks.actAtStart(host, slot, scheduler);
            driver.start();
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
        long match = event.get(MpiEvent.MATCH);
        int message = ranks.unexpected()
                .find(ranks.word(RankLayout.QUEUES), (int) match, event.detail(), MpiEvent.high(match));
        driver.probed(
                MpiEvent.handle(operation),
                message == StatePool.NONE ? RankDriver.NOT_YET : pool.get(message + UNEXPECTED_BYTES));
    }

    /**
     * Takes the oldest unexpected message that a receive matches, which the caller must free. Without one it posts the
     * receive, signals its start, and returns {@link StatePool#NONE}.
     */
    protected final int matchOrPost(Event receive, long operation) {
        long match = receive.get(MpiEvent.MATCH);
        int queues = ranks.word(RankLayout.QUEUES);
        int message = ranks.unexpected().take(queues, (int) match, receive.detail(), MpiEvent.high(match));
        if (message == StatePool.NONE) {
            int entry =
                    ranks.posted().append(queues, POSTED_WORDS, (int) match, receive.detail(), MpiEvent.high(match));
            pool.set(entry + ENTRY_OPERATION, operation);
            driver.signal(MpiEvent.handle(operation), ranks.nowPs(), RankDriver.NOT_YET);
        }
        return message;
    }

    /**
     * Takes the oldest posted receive that a message matches, and returns its operation. Without one it queues the
     * message as unexpected, with the note, and returns {@link #NO_RECEIVE}.
     */
    protected final long matchOrQueue(Event message, long note) {
        long match = message.get(MpiEvent.MATCH);
        int source = MpiEvent.creator(message);
        int queues = ranks.word(RankLayout.QUEUES);
        int receive = ranks.posted().take(queues, (int) match, source, MpiEvent.high(match));
        if (receive != StatePool.NONE) {
            long operation = pool.get(receive + ENTRY_OPERATION);
            pool.free(receive, POSTED_WORDS);
            return operation;
        }
        int entry = ranks.unexpected().append(queues, UNEXPECTED_WORDS, (int) match, source, MpiEvent.high(match));
        pool.set(entry + ENTRY_OPERATION, message.get(MpiEvent.OPERATION));
        pool.set(entry + UNEXPECTED_BYTES, message.get(MpiEvent.AMOUNT));
        pool.set(entry + UNEXPECTED_NOTE, note);
        return NO_RECEIVE;
    }

    protected final void completeReceive(int handle, int source, long sizeBytes, long startedPs, long donePs) {
        state.add(RankBlock.RECEIVED_MESSAGES, 1);
        driver.received(handle, source, sizeBytes);
        complete(handle, source, sizeBytes, startedPs, donePs);
    }

    protected final void complete(int handle, int peer, long sizeBytes, long startedPs, long donePs) {
        ranks.recordCompletion(donePs, peer, sizeBytes);
        driver.signal(handle, startedPs, donePs);
    }
}
