package org.rankwarp.internal.mpi.process;

import org.jspecify.annotations.Nullable;

/** A point-to-point message. Once it is sent, only its target touches it. */
public final class Envelope extends Parcel {
    private final int context;
    private final int source;
    private final int tag;
    private final @Nullable Object contents;

    private boolean announced;
    private boolean matched;
    private boolean withdrawn;

    /** The source is the sender's rank in the communicator. Without contents only the size travels. */
    public Envelope(int context, int source, int tag, long sizeBytes, @Nullable Object contents) {
        super(sizeBytes);
        this.context = context;
        this.source = source;
        this.tag = tag;
        this.contents = contents;
    }

    public int context() {
        return context;
    }

    public int source() {
        return source;
    }

    public int tag() {
        return tag;
    }

    public @Nullable Object contents() {
        return contents;
    }

    public Receipt receipt() {
        return new Receipt(source, tag, sizeBytes(), 0, false);
    }

    @Override
    void announce(RankProcess target) {
        announced = true;
        if (withdrawn) {
            discard(target);
        } else {
            target.mailbox().arrive(target, this);
        }
    }

    void markMatched() {
        matched = true;
    }

    boolean isWithdrawn() {
        return withdrawn;
    }

    /** Returns false if it is too late. */
    boolean withdraw(RankProcess target) {
        if (matched) {
            return false;
        }
        if (announced && !withdrawn) {
            discard(target);
        }
        withdrawn = true;
        return true;
    }

    void deliver(RankProcess target, Receive receive, long postedPs) {
        matched = true;
        fetch(target, 0, postedPs, (process, _) -> {
            process.driver().observer.delivering(process, receive);
            receive.take(this);
            receive.complete(process);
            return true;
        });
    }

    /** The protocol still holds the message, and a large one's sender waits for it to go. */
    private void discard(RankProcess target) {
        fetch(target, ProcessDriver.SERVICE_CPU, 0, (_, _) -> true);
    }
}
