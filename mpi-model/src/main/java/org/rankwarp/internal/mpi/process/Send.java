package org.rankwarp.internal.mpi.process;

import org.rankwarp.internal.mpi.rank.MpiEvent;

/** The sending of an {@link Envelope}. */
public class Send extends Request {
    private final Envelope envelope;
    private final int target;
    private int awaited = 1;
    private boolean awaitsMatch;
    private boolean cancelled;

    /** The target is a number in the universe. */
    public Send(Envelope envelope, int target) {
        this.envelope = envelope;
        this.target = target;
    }

    /** In the program, after {@link RankProcess#settle}. A synchronous send completes only after its match. */
    public final void start(RankProcess process, boolean synchronous, boolean blocking) {
        if (synchronous && envelope.sizeBytes() <= process.universe().eagerLimitBytes()) {
            awaited++;
            awaitsMatch = true;
            envelope.acknowledgeTo(this);
        }
        envelope.dispatch(process, target, MpiEvent.SEND | (blocking ? (int) MpiEvent.BLOCKING : 0), 0, (from, _) -> {
            countDown(from);
            return true;
        });
    }

    /** Asks the target to drop the message. The returned request completes with the answer. */
    public final Request withdraw(RankProcess process) {
        Request answered = new Request();
        new Note(receiver -> {
            boolean dropped = envelope.withdraw(receiver);
            new Note(from -> {
                cancelled |= dropped;
                if (dropped && awaitsMatch) {
                    awaitsMatch = false;
                    countDown(from);
                }
                answered.complete(from);
            }).send(receiver, envelope.sender());
        }).send(process, target);
        return answered;
    }

    @Override
    public final boolean cancel(RankProcess process) {
        process.catchUp();
        process.await(withdraw(process));
        return true;
    }

    @Override
    public final Receipt finish() {
        return cancelled ? Receipt.CANCELLED : Receipt.EMPTY;
    }

    protected final Envelope envelope() {
        return envelope;
    }

    final InternalMessage acknowledgement() {
        return new Note(this::countDown);
    }

    private void countDown(RankProcess process) {
        if (--awaited == 0) {
            complete(process);
        }
    }
}
