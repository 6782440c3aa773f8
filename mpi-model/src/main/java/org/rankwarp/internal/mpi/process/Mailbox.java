package org.rankwarp.internal.mpi.process;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.matching.MatchQueue;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/**
 * Matches the point-to-point messages of a block's acting rank. Doing it here, above the protocols, gives probes and
 * cancelling on all of them. The protocol's own receive is released at the match, so the timing is the protocol's.
 */
public final class Mailbox {
    private static final int QUEUES = RankLayout.DRIVER;
    private static final int OBJECT = Entry.HEAD_WORDS;
    private static final int ENTRY_WORDS = OBJECT + 1;

    private final RankBlock ranks;
    private final StatePool pool;
    private final Slots<Object> objects = new Slots<>();

    Mailbox(RankBlock ranks) {
        this.ranks = ranks;
        this.pool = ranks.pool();
    }

    /** The oldest message that a receive would match now. */
    public @Nullable Envelope peek(int context, int source, int tag) {
        while (true) {
            int entry = ranks.unexpected().find(ranks.word(QUEUES), context, source, tag);
            if (entry == StatePool.NONE) {
                return null;
            }
            Envelope envelope = (Envelope) objects.get(pool.low(entry + OBJECT));
            if (!envelope.isWithdrawn()) {
                return envelope;
            }
            take(ranks.unexpected(), context, source, tag);
        }
    }

    /** The same, and no other receive can match it any more. */
    public @Nullable Envelope claim(int context, int source, int tag) {
        while (take(ranks.unexpected(), context, source, tag) instanceof Envelope envelope) {
            if (!envelope.isWithdrawn()) {
                envelope.markMatched();
                return envelope;
            }
        }
        return null;
    }

    void post(RankProcess process, Receive receive, int context, int source, int tag) {
        Envelope envelope = claim(context, source, tag);
        if (envelope != null) {
            receive.match(process, envelope);
        } else {
            append(ranks.posted(), receive, context, source, tag);
        }
    }

    void arrive(RankProcess process, Envelope envelope) {
        while (take(ranks.posted(), envelope.context(), envelope.source(), envelope.tag()) instanceof Receive receive) {
            if (!receive.isCancelled()) {
                receive.match(process, envelope);
                return;
            }
        }
        append(ranks.unexpected(), envelope, envelope.context(), envelope.source(), envelope.tag());
        process.mailArrived(envelope);
    }

    void forEachUnreceived(Consumer<Envelope> visitor) {
        ranks.unexpected().forEach(ranks.word(QUEUES), entry -> {
            if (objects.get(pool.low(entry + OBJECT)) instanceof Envelope envelope && !envelope.isWithdrawn()) {
                visitor.accept(envelope);
            }
        });
    }

    private void append(MatchQueue queue, Object object, int context, int source, int tag) {
        int entry = queue.append(ranks.word(QUEUES), ENTRY_WORDS, context, source, tag);
        pool.set(entry + OBJECT, objects.add(object));
    }

    private @Nullable Object take(MatchQueue queue, int context, int source, int tag) {
        int entry = queue.take(ranks.word(QUEUES), context, source, tag);
        if (entry == StatePool.NONE) {
            return null;
        }
        Object object = objects.remove(pool.low(entry + OBJECT));
        pool.free(entry, ENTRY_WORDS);
        return object;
    }
}
